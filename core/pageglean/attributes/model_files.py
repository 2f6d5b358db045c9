"""The format of every model: gzipped JSON with a version."""

import gzip
import zlib
from pathlib import Path
from typing import TypeVar

import msgspec

FORMAT_VERSION = 1
MODELS = Path(__file__).with_name("models")

Model = TypeVar("Model")


class _File(msgspec.Struct):
    version: int
    model: msgspec.Raw


def encode(model: msgspec.Struct) -> bytes:
    body = msgspec.Raw(msgspec.json.encode(model, order="deterministic"))
    return gzip.compress(msgspec.json.encode(_File(FORMAT_VERSION, body)), mtime=0)


def decode(data: bytes, kind: type[Model]) -> Model:
    try:
        file = msgspec.json.decode(gzip.decompress(data), type=_File)
        if file.version != FORMAT_VERSION:
            raise ValueError(f"the model has format {file.version}, not {FORMAT_VERSION}")
        return msgspec.json.decode(file.model, type=kind)
    except (OSError, EOFError, zlib.error, msgspec.DecodeError) as error:
        raise ValueError(f"not a model file: {error}") from error
