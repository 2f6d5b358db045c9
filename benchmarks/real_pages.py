"""The real pages of a data folder, as the speed benchmarks use them."""

import gzip
import json
from pathlib import Path
from typing import NamedTuple

from pageglean.page.decoding import decode_page


class RealPage(NamedTuple):
    url: str
    html: str


def pages_in_lines(file: Path) -> list[RealPage]:
    with gzip.open(file, "rt", encoding="utf-8") as lines:
        return [RealPage(record["url"], record["html"]) for record in map(json.loads, lines)]


def web_pages(data: Path) -> list[RealPage]:
    return pages_in_lines(data / "topics" / "web.jsonl.gz")


def modern_pages(data: Path) -> list[RealPage]:
    return pages_in_lines(data / "unlabelled.jsonl.gz")


def labelled_pages(data: Path, *sets: str) -> list[RealPage]:
    folder = data / "pairs"
    labels = map(json.loads, (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines())
    return [
        RealPage(
            label["url"] or f"https://{Path(label['file']).stem}.example/",
            decode_page((folder / label["file"]).read_bytes()),
        )
        for label in labels
        if label["set"] in sets
    ]
