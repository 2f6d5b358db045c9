"""Decode JSON that may quote a page's broken text."""

import json

import msgspec


def decode_json(data: bytes) -> object:
    """Raises ValueError. An escaped lone surrogate becomes U+FFFD, which keeps every offset."""
    try:
        try:
            return msgspec.json.decode(data)
        except msgspec.DecodeError:
            text = json.dumps(json.loads(data.decode()), ensure_ascii=False)
            return json.loads(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
