"""What `pageglean doctor` has to say about one link in the chain."""

from typing import Literal, NamedTuple


class Finding(NamedTuple):
    link: Literal["sqlite", "store", "recording", "launcher", "extension", "browser", "manifest"]
    status: Literal["ok", "warning", "failed"]
    detail: str
    remedy: str = ""
