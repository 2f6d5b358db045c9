"""The pages that the finder learns from: labelled, reviewed and made up."""

import gzip
import hashlib
import json
import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal
from urllib.parse import urlsplit

from attribute_training.alignment import Truth, align
from attribute_training.layouts import Pairs
from attribute_training.made_up_pages import PageMaker
from attribute_training.marked_up import marked_up_truth, may_label_itself
from attribute_training.offset_labels import PageLabels, as_line, read_offset_labels
from attribute_training.reviews import digest, read_reviews, reviewed_truth
from attribute_training.seed_records import seed_classes
from attribute_training.variants import can_vary, refilled, thinned
from pageglean.attributes.finding.page import Page
from pageglean.attributes.ontology.model import LANGUAGES, starter_knowledge
from pageglean.attributes.ontology.records import page_records
from pageglean.page.blocks import Blocks
from pageglean.page.decoding import decode_page
from pageglean.page.html_reader import read_html
from pageglean.page.snapshot import Snapshot
from pageglean.page.text import plain_text

_MADE_UP_PAGES = {"en": 1360, "ja": 860}
_MADE_UP_WEIGHT = 0.5
_TRUST_IN_A_FRAME, _TRUST_IN_A_REAL_PAGE = 0.2, 0.5
_REVIEWED_WEIGHT = 0.2
_OFFSET_WEIGHT = 0.7
_VARIANT_WEIGHT = 0.3
_RECORDS_OF_EACH_KIND = 60
_SHARE_IN_REAL_PAGES = 0.45
_UNLABELLED = ("unlabelled.jsonl.gz", "topics/web.jsonl.gz")
_FURTHER_PAGES = ("facts/pages.jsonl.gz", "history/pages.jsonl.gz")

Source = Literal["labelled", "offsets", "reviewed", "marked up", "thinned", "refilled", "made up"]


@dataclass(eq=False)
class Example:
    page: Page
    truth: Truth
    site: str
    source: Source
    weight: float
    labels: dict[str, Any] | None = None
    """As a line of `labels.jsonl`. With these, it teaches the gate too."""
    trust: float = 1
    """How far it shows which blocks real pages use as labels."""
    is_a_thing: bool | None = None
    """Whether it is about one thing, if that is known."""

    @property
    def is_real(self) -> bool:
        return self.source not in ("thinned", "refilled", "made up")

    @property
    def has_made_up_labels(self) -> bool:
        return self.source in ("refilled", "made up")


def json_lines(path: Path) -> list[dict[str, Any]]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def page_of(snapshot: Snapshot) -> Page:
    blocks = Blocks(snapshot)
    return Page(blocks, starter_knowledge(blocks.language))


def fold_of(site: str, folds: int) -> int:
    return int.from_bytes(hashlib.sha256(site.encode()).digest()[:4]) % folds


def site_of(address: str) -> str:
    """The owner's domain, erring towards too much: all of `github.io` is one site."""
    parts = (urlsplit(address).hostname or address).split(".")
    is_under_a_country = len(parts) > 2 and len(parts[-1]) == 2 and len(parts[-2]) <= 3
    return ".".join(parts[-3:] if is_under_a_country else parts[-2:])


def scored_sites(data: Path) -> set[str]:
    """A site that is scored, or sealed for testing, must not be learned from under another name."""
    lines = [
        line
        for name in ("pairs", "pairs-test")
        for line in json_lines(data / name / "labels.jsonl")
    ]
    return {site_of(name) for line in lines for name in (line["site"], line["url"]) if name}


def free_pages(data: Path, *files: str) -> dict[str, dict[str, Any]]:
    """The pages of sites that are not scored, by the digests of their addresses."""
    taken = scored_sites(data)
    lines = (line for name in files for line in json_lines(data / name))
    return {digest(line["url"]): line for line in lines if site_of(line["url"]) not in taken}


def free_tables(data: Path, language: str) -> list[dict[str, Any]]:
    taken, lines = scored_sites(data), json_lines(data / "tables" / f"{language}.jsonl.gz")
    return [line for line in lines if site_of(line.get("site") or "") not in taken]


def all_examples(data: Path) -> list[Example]:
    pages = free_pages(data, *_UNLABELLED, *_FURTHER_PAGES)
    records = {language: _records(data, language) for language in LANGUAGES}
    real = [*labelled_examples(data), *offset_examples(pages)]
    return [
        *real,
        *reviewed_examples(pages),
        *marked_up_examples(pages),
        *variant_examples(real, records),
        *made_up_examples(data, pages, records),
    ]


def labelled_example(
    snapshot: Snapshot, labels: dict[str, Any], source: Source, weight: float
) -> Example:
    page = page_of(snapshot)
    truth = align(page, labels)
    return Example(page, truth, labels["site"], source, weight, labels, 1, _is_a_thing(labels))


def _is_a_thing(labels: dict[str, Any]) -> bool:
    """A page of plans and prices has pairs, and no name of its own."""
    is_named = any(pair["attribute"] is None for pair in labels["pairs"])
    is_plain = bool(labels["pairs"]) and labels.get("kind") != "service"
    return bool(labels.get("is_a_thing", is_named or is_plain))


def labelled_examples(data: Path) -> Iterator[Example]:
    lines = json_lines(data / "pairs" / "labels.jsonl")
    pages_of_site = Counter(line["site"] for line in lines)
    for line in lines:
        snapshot = read_html(decode_page((data / "pairs" / line["file"]).read_bytes()))
        yield labelled_example(snapshot, line, "labelled", 1 / pages_of_site[line["site"]])


def offset_examples(pages: dict[str, dict[str, Any]]) -> Iterator[Example]:
    for name, offsets in read_offset_labels().items():
        if name in pages:
            page, site = page_of(read_html(pages[name]["html"])), site_of(pages[name]["url"])
            group = "further" if offsets.pairs or offsets.is_a_thing else "further no-pairs"
            labels = as_line(page.blocks, offsets) | {"site": site, "set": group}
            truth, is_a_thing = align(page, labels), offsets.is_a_thing
            yield Example(page, truth, site, "offsets", _OFFSET_WEIGHT, labels, 1, is_a_thing)


def reviewed_examples(pages: dict[str, dict[str, Any]]) -> Iterator[Example]:
    labelled = read_offset_labels()
    for name, review in read_reviews().items():
        if name in pages and name not in labelled:
            page, site = page_of(read_html(pages[name]["html"])), site_of(pages[name]["url"])
            yield Example(page, reviewed_truth(page, review), site, "reviewed", _REVIEWED_WEIGHT)


def marked_up_examples(pages: dict[str, dict[str, Any]]) -> Iterator[Example]:
    labelled = read_offset_labels().keys() | read_reviews().keys()
    for name, line in pages.items():
        if name not in labelled and may_label_itself(line["html"]):
            page = page_of(read_html(line["html"]))
            if (truth := marked_up_truth(page)).answers:
                yield Example(page, truth, site_of(line["url"]), "marked up", _REVIEWED_WEIGHT)


def variant_examples(real: list[Example], records: dict[str, list[Pairs]]) -> Iterator[Example]:
    chance = random.Random(0)
    for example in real:
        page, truth, labels = example.page, example.truth, example.labels
        if labels and can_vary(page, truth):
            weight, language = _VARIANT_WEIGHT * example.weight, page.blocks.language
            yield labelled_example(*thinned(page, truth, labels, chance), "thinned", weight)
            seed = chance.choice(seed_classes(language)).record(chance)
            record = chance.choice([seed, chance.choice(records[language])])
            pairs = list({a: v.replace("\n", " ") for a, v in record}.items())
            variant = labelled_example(*refilled(page, truth, labels, pairs), "refilled", weight)
            yield replace(variant, labels=None)


def made_up_examples(
    data: Path, pages: dict[str, dict[str, Any]], records: dict[str, list[Pairs]]
) -> Iterator[Example]:
    blank = (name for name, labels in read_offset_labels().items() if labels == PageLabels())
    hosts = [pages[name] for name in blank if name in pages]
    chance = random.Random(0)
    for language, count in _MADE_UP_PAGES.items():
        prose = _prose(data, language)
        for number in range(count):
            is_hosted = hosts and language == "en" and chance.random() < _SHARE_IN_REAL_PAGES
            maker = PageMaker(language, records[language], prose, chance.getrandbits(32))
            host = chance.choice(hosts) if is_hosted else None
            line = maker.page(host["html"] if host else "")
            # It is in its host's fold, so that no model knows a page that it is tried on.
            site = site_of(host["url"]) if host else f"made up {language} {number}"
            page = page_of(read_html(line["html"]))
            trust = _TRUST_IN_A_REAL_PAGE if host else _TRUST_IN_A_FRAME
            truth, is_a_thing = align(page, line), None if host else bool(line["pairs"])
            yield Example(page, truth, site, "made up", _MADE_UP_WEIGHT, None, trust, is_a_thing)


def _records(data: Path, language: str) -> list[Pairs]:
    """As many records of each source and kind, with the values that a page would show."""
    groups: dict[tuple[str, str], list[dict[str, Any]]] = defaultdict(list)
    for line in free_tables(data, language):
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
