"""The pages that the finder learns from: labelled, reviewed and made up."""

import gzip
import hashlib
import json
import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from attribute_training.alignment import Truth, align
from attribute_training.layouts import Pairs
from attribute_training.made_up_pages import PageMaker
from attribute_training.reviews import digest, read_reviews, reviewed_truth
from pageglean.attributes.finding.forest import Features
from pageglean.attributes.finding.label_features import layout_features
from pageglean.attributes.finding.page import Page
from pageglean.attributes.ontology.model import starter_knowledge
from pageglean.attributes.ontology.records import page_records
from pageglean.page.blocks import Blocks
from pageglean.page.decoding import decode_page
from pageglean.page.html_reader import read_html
from pageglean.page.snapshot import Snapshot
from pageglean.page.text import plain_text

_MADE_UP_PAGES = {"en": 1000, "ja": 800}
_MADE_UP_WEIGHT = 0.25
_TRUST_IN_A_FRAME, _TRUST_IN_A_REAL_PAGE = 0.2, 0.5
_REVIEWED_WEIGHT = 0.2
_RECORDS_OF_EACH_KIND = 60
_SHARE_IN_REAL_PAGES = 0.25


@dataclass(eq=False)
class Example:
    page: Page
    truth: Truth
    site: str
    weight: float
    labels: dict[str, Any] | None = None
    """Its line of `labels.jsonl`, if it has one."""
    is_made_up: bool = False
    trust: float = 1
    """How far it shows which blocks real pages use as labels."""
    layout: Features = field(init=False)

    def __post_init__(self) -> None:
        self.layout = layout_features(self.page)


def json_lines(path: Path) -> list[dict[str, Any]]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def page_of(snapshot: Snapshot) -> Page:
    blocks = Blocks(snapshot)
    return Page(snapshot, blocks, starter_knowledge(blocks.language))


def fold_of(site: str, folds: int, salt: str = "") -> int:
    return int.from_bytes(hashlib.sha256((salt + site).encode()).digest()[:4]) % folds


def all_examples(data: Path) -> list[Example]:
    return [*labelled_examples(data), *reviewed_examples(data), *made_up_examples(data)]


def labelled_examples(data: Path) -> Iterator[Example]:
    lines = json_lines(data / "pairs" / "labels.jsonl")
    pages_of_site = Counter(line["site"] for line in lines)
    for line in lines:
        snapshot = read_html(decode_page((data / "pairs" / line["file"]).read_bytes()))
        page, weight = page_of(snapshot), 1 / pages_of_site[line["site"]]
        yield Example(page, align(page.blocks, line), line["site"], weight, line)


def unlabelled_pages(data: Path) -> list[dict[str, Any]]:
    return json_lines(data / "unlabelled.jsonl.gz") + json_lines(data / "topics" / "web.jsonl.gz")


def site_of(url: str) -> str:
    return url.split("/")[2].removeprefix("www.")


def reviewed_examples(data: Path) -> Iterator[Example]:
    reviews = read_reviews()
    # A site that is scored must not be learned from under another name.
    labelled = {line["site"] for line in json_lines(data / "pairs" / "labels.jsonl")}
    for line in unlabelled_pages(data):
        site = site_of(line["url"])
        is_labelled = any(f".{site}".endswith(f".{name}") for name in labelled)
        if (review := reviews.get(digest(line["url"]))) and not is_labelled:
            snapshot = read_html(line["html"])
            page = page_of(snapshot)
            yield Example(page, reviewed_truth(page, review), site, _REVIEWED_WEIGHT)


def made_up_examples(data: Path) -> Iterator[Example]:
    reviews = read_reviews()
    hosts = [
        line["html"]
        for line in unlabelled_pages(data)
        if (review := reviews.get(digest(line["url"]))) and review.is_blank
    ]
    chance = random.Random(0)
    for language, count in _MADE_UP_PAGES.items():
        records, prose = _records(data, language), _prose(data, language)
        for number in range(count):
            is_hosted = hosts and language == "en" and chance.random() < _SHARE_IN_REAL_PAGES
            maker = PageMaker(language, records, prose, chance.getrandbits(32))
            line = maker.page(chance.choice(hosts) if is_hosted else "")
            snapshot = read_html(line["html"])
            page, site = page_of(snapshot), f"made up {language} {number}"
            truth = align(page.blocks, line)
            trust = _TRUST_IN_A_REAL_PAGE if is_hosted else _TRUST_IN_A_FRAME
            yield Example(page, truth, site, _MADE_UP_WEIGHT, is_made_up=True, trust=trust)


def _records(data: Path, language: str) -> list[Pairs]:
    """As many records of each source and kind, with the values that a page would show."""
    groups: dict[tuple[str, str], list[dict[str, Any]]] = defaultdict(list)
    for line in json_lines(data / "tables" / f"{language}.jsonl.gz"):
        groups[line["source"], line["kind"]].append(line)
    records: list[Pairs] = []
    for line in (line for group in groups.values() for line in group[:_RECORDS_OF_EACH_KIND]):
        if "html" in line:
            records += page_records(Blocks(read_html(line["html"])), starter_knowledge(language))
        else:
            records.append([(pair["attribute"], pair["value"]) for pair in line["pairs"]])
    tidy = (
        [(_as_label(a), v) for a, v in record if 0 < len(v) < 200 and "\n" not in a and len(a) < 35]
        for record in records
    )
    return [record for record in tidy if len(record) >= 3]


def _as_label(attribute: str) -> str:
    return attribute[:1].upper() + attribute[1:].rstrip(":： ")


def _prose(data: Path, language: str) -> list[str]:
    name = "livedoor" if language == "ja" else "bbc"
    pages = json_lines(data / "topics" / f"{name}.jsonl.gz")[::3]
    lines = (line for page in pages for line in plain_text(read_html(page["html"])).split("\n"))
    return [line for line in lines if len(line) > 50 and line.endswith((".", "。"))]
