"""Pages with their fields: real ones, their titles alone, and short lists of seed words."""

import gzip
import json
import random
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from pageglean.page.decoding import decode_page
from pageglean.page.html_reader import read_html
from pageglean.page.sites import domain_of
from pageglean.page.snapshot import NO_PARENT, Node, Snapshot
from pageglean.topics.reading import Wording, read_wording

HERE = Path(__file__).parent
_SAMPLES_OF_A_SUBJECT = 10
_WORDS_IN_A_SAMPLE = 6


class Example(NamedTuple):
    field: str
    site: str
    """Empty for seed words."""
    wording: Wording
    kind: str
    """ "page", "title" or "seed"."""
    url: str = ""


def real_examples(data: Path) -> list[Example]:
    """The pages of `history`, and those of the other sets that `labels.tsv` names."""
    lines = (HERE / "labels.tsv").read_text(encoding="utf-8").splitlines()
    labels = dict(line.split("\t") for line in lines[1:])
    examples: list[Example] = []
    seen: set[str] = set()
    for row in _rows(data):
        url = row["url"] or ""
        # The history's fields have longer names, which begin with ours.
        field = (
            labels.get(f"{zlib.crc32(url.encode()):08x}") or (row.get("field") or "").split(" ")[0]
        )
        if not field or url in seen:
            continue
        seen.add(url)
        html = row.get("html") or decode_page((data / "pairs" / row["file"]).read_bytes())
        snapshot, host = read_html(html), urlsplit(url).hostname or ""
        for kind, own in (("page", snapshot), ("title", _titled(snapshot.title))):
            examples.append(Example(field, domain_of(host), read_wording(own, host), kind, url))
    return examples


def sealed_sites(data: Path) -> set[str]:
    """Those that are kept out of all training."""
    with (data / "pairs-test" / "labels.jsonl").open(encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines]
    return {domain_of(urlsplit(row["url"] or "").hostname or row["site"]) for row in rows}


def seed_examples() -> Iterator[Example]:
    chooser, field = random.Random(0), ""
    for line in (HERE / "seeds.txt").read_text(encoding="utf-8").splitlines()[1:]:
        if line.startswith("["):
            field = line.strip("[]")
            continue
        for _ in range(_SAMPLES_OF_A_SUBJECT):
            words = chooser.sample(line.split(), _WORDS_IN_A_SAMPLE)
            # Kanji with no kana might be Chinese.
            title = (", " if line.isascii() else "と、").join(words)
            yield Example(field, "", read_wording(_titled(title)), "seed")


def _rows(data: Path) -> Iterator[dict[str, Any]]:
    for name in ("history/pages", "unlabelled", "facts/pages", "topics/web"):
        with gzip.open(data / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
            yield from map(json.loads, lines)
    with (data / "pairs" / "labels.jsonl").open(encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def _titled(title: str) -> Snapshot:
    return Snapshot([Node(NO_PARENT, "body")], title)
