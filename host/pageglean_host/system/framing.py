"""Frames, and messages cut into pieces because a frame may be only so large."""

import struct
from collections.abc import Iterator
from typing import IO, Any

import msgspec

from pageglean_host.system.errors import HostError
from pageglean_host.system.json_text import decode_json

LARGEST_REPLY_FRAME = 1_048_576  # One byte more, and the browser closes the port.
LARGEST_MESSAGE = 64_000_000
# A character takes up to six bytes inside a JSON string.
_PIECE_CHARACTERS = 170_000
_LENGTH = struct.Struct("=I")
_DISCARD_BYTES = 1 << 20


def read_messages(stream: IO[bytes]) -> Iterator[dict[str, Any] | HostError]:
    """Each whole message, or what was wrong with it, until the stream ends."""
    pieces: list[str] = []
    size = 0
    for frame in _read_frames(stream):
        message = frame if isinstance(frame, HostError) else _parse(frame)
        if isinstance(message, HostError) or not isinstance(message.get("piece"), str):
            pieces, size = [], 0
            yield message
            continue
        size += len(message["piece"])
        if size <= LARGEST_MESSAGE:
            pieces.append(message["piece"])
        if message.get("last"):
            yield _parse("".join(pieces).encode()) if size <= LARGEST_MESSAGE else _too_large()
            pieces, size = [], 0


def write_message(stream: IO[bytes], message: object) -> None:
    data = msgspec.json.encode(message)
    for frame in [data] if len(data) <= LARGEST_REPLY_FRAME else _pieces(data.decode()):
        stream.write(_LENGTH.pack(len(frame)) + frame)
    stream.flush()


def _pieces(text: str) -> Iterator[bytes]:
    for start in range(0, len(text), _PIECE_CHARACTERS):
        end = start + _PIECE_CHARACTERS
        yield msgspec.json.encode({"piece": text[start:end], "last": end >= len(text)})


def _read_frames(stream: IO[bytes]) -> Iterator[bytes | HostError]:
    while len(header := stream.read(_LENGTH.size)) == _LENGTH.size:
        (length,) = _LENGTH.unpack(header)
        if length > LARGEST_MESSAGE:
            yield _too_large()
            while length and (skipped := stream.read(min(length, _DISCARD_BYTES))):
                length -= len(skipped)
        elif len(frame := stream.read(length)) == length:
            yield frame


def _parse(data: bytes) -> dict[str, Any] | HostError:
    try:
        message = decode_json(data)
    except ValueError:
        return HostError("malformed_message", "The message is not JSON in UTF-8.")
    if not isinstance(message, dict):
        return HostError("malformed_message", "The message is not a JSON object.")
    return message


def _too_large() -> HostError:
    return HostError("message_too_large", f"The message is over {LARGEST_MESSAGE:,} bytes.")
