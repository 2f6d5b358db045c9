"""Decode JSON that may quote a page's broken text."""

import json

import msgspec


def decode_json(data: bytes) -> object:
    """Raises ValueError.

    An escaped lone surrogate becomes U+FFFD, which keeps every offset. NaN and the infinities,
    which Python and pandas write for a missing number, become null.
    """
    try:
        try:
            return msgspec.json.decode(data)
        except msgspec.DecodeError:
            text = json.dumps(json.loads(data.decode()), ensure_ascii=False)
            text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            return json.loads(text, parse_constant=lambda _: None)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
