"""From a snapshot to its attributes and values."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from pageglean.attributes import unlabelled
from pageglean.attributes.experience import Experience
from pageglean.attributes.finding.finder import Finder, Found, shipped_finder
from pageglean.attributes.finding.page import Page
from pageglean.attributes.markup import (
    NAMES,
    Item,
    Markup,
    may_describe_a_thing,
    read_items,
    read_markup,
)
from pageglean.attributes.naming import Text, choose_ontology, has_most, name_texts
from pageglean.attributes.ontology.model import Ontology, starter_knowledge
from pageglean.attributes.pair import Extraction, Method, Pair
from pageglean.attributes.readings import Reading, read_found
from pageglean.attributes.subjects import name_subjects
from pageglean.attributes.words import squeeze
from pageglean.attributes.yoshida.published import extract_by_words
from pageglean.page.blocks import Blocks
from pageglean.page.blocks_tree import Bools
from pageglean.page.snapshot import Snapshot

# Raising either trades recall for precision. The second is a sum of squared confidences, and
# keeps articles free of stray highlights.
_LEAST_CONFIDENCE = 0.25
_LEAST_ON_A_PAGE = 1.3
# On a site's other pages, a label recurs with other values and boilerplate with the same one.
_RECURRING_LABEL = 1.5
_BOILERPLATE = -1.5
_FEWEST_FOR_BOILERPLATE = 4
_MARKED_UP, _GUESSED = 0.95, 0.7
_FOR_SALE = frozenset(
    {"product", "pc", "electronics", "real-estate", "car", "book", "software", "food"}
)


def extract(
    snapshot: Snapshot, method: Method = "full", experience: Experience | None = None
) -> Extraction:
    """The pairs on a page, in page order. Only the method `full` uses `experience`."""
    blocks = Blocks(snapshot)
    if not len(blocks):
        return Extraction([])
    if method != "full":
        return extract_by_words(blocks, method)
    page = Page(snapshot, blocks, starter_knowledge(blocks.language))
    return extract_with(shipped_finder(), page, experience or Experience())


def extract_with(finder: Finder, page: Page, experience: Experience) -> Extraction:
    keys = [key for key in dict.fromkeys(page.keys) if key]
    learned = experience.attribute_counts(page.blocks.language, keys)
    found = finder.find(page, learned, _site_nudges(page, experience.site_values()))
    return describe(page, found, experience)


def describe(page: Page, found: Sequence[Found], experience: Experience) -> Extraction:
    """All that follows from the finder's work: pairs, their names, and values with no label."""
    blocks = page.blocks
    readings = read_found(page, [one for one in found if one.confidence >= _LEAST_CONFIDENCE])
    by_key = {r.key: r.confidence for r in sorted(readings, key=lambda r: r.confidence)}
    is_weak = sum(confidence**2 for confidence in by_key.values()) < _LEAST_ON_A_PAGE
    items = read_items(page.snapshot, blocks)
    if is_weak and not may_describe_a_thing(page.snapshot, items):
        return Extraction([])
    headline, title, markup = _what_it_is_about(page, items)
    if is_weak and not markup.kind:
        return Extraction([])
    ontology, is_improvised = _ontology(by_key, blocks.language, markup.kind, experience)
    kind = ontology.kind if ontology else markup.kind
    is_free = np.ones(len(blocks), np.bool_)
    for reading in readings:
        is_free[slice(*reading.label)] = is_free[slice(*reading.value)] = False
    name_subjects(page, readings, is_free)
    pairs = [_shown_pair(blocks, reading) for reading in readings]
    is_described = markup.kind or not markup.is_article
    lines = unlabelled.free_lines(page, headline[0], is_free) if headline and is_described else []
    pairs = _named(blocks, ontology, pairs, [] if is_improvised else lines)
    subject = unlabelled.labelled_name(pairs)
    if headline and is_described:
        agrees = squeeze(subject) in squeeze(title) and unlabelled.is_a_name(title)
        has_name = bool(markup.kind or agrees)
        subject = subject or (title if has_name else "")
        pairs += _expected(page, headline, markup, is_free, has_name, kind in _FOR_SALE)
    pairs += _only_in_markup(markup, pairs, blocks.language)
    if not any(pair.subject for pair in pairs):
        pairs = [replace(pair, subject=subject) for pair in pairs]
    pairs.sort(key=lambda pair: (not pair.value_spans, pair.value_spans[:1]))
    return Extraction(pairs, kind)


def _what_it_is_about(
    page: Page, items: Sequence[Item]
) -> tuple[tuple[int, int] | None, str, Markup]:
    """The headline's blocks and text, and the markup of the thing that it names."""
    blocks = page.blocks
    headline = unlabelled.headline(page)
    title = blocks.shown(*blocks.extent(*headline)) if headline else ""
    markup = read_markup(page.snapshot, items, title)
    name = markup.facts.get("name", "")
    if name and squeeze(title) not in squeeze(name) and squeeze(name) not in squeeze(title):
        headline = unlabelled.named_in_markup(page, name) or headline
    return headline, blocks.shown(*blocks.extent(*headline)) if headline else "", markup


def _ontology(
    keys: Collection[str], language: str, marked_up_kind: str, experience: Experience
) -> tuple[Ontology | None, bool]:
    """The page's ontology, and whether it was made just for this page."""
    known = [*starter_knowledge(language).ontologies, *experience.ontologies(language)]
    best = choose_ontology(known, keys, marked_up_kind)
    if not (best and has_most(best, keys)) and (learned := experience.learned_class(keys)):
        best = choose_ontology([best, learned] if best else [learned], keys, marked_up_kind)
        return best, best is learned
    return best, False


def _site_nudges(page: Page, site_values: Mapping[str, Sequence[str]]) -> dict[int, float]:
    nudges: dict[int, float] = {}
    counts = Counter(page.keys)
    for block, key in enumerate(page.keys[:-1] if site_values else ()):
        # Where a page repeats a label, the site cannot say which of them is meant.
        if counts[key] == 1 and (values := site_values.get(key)):
            if len(set(values)) > 1:
                nudges[block] = _RECURRING_LABEL
            elif len(values) >= _FEWEST_FOR_BOILERPLATE:
                is_same = squeeze(values[0]).startswith(squeeze(page.blocks.texts[block + 1]))
                nudges[block] = _BOILERPLATE if is_same else _RECURRING_LABEL
    return nudges


def _shown_pair(blocks: Blocks, reading: Reading) -> Pair:
    label, value = blocks.extent(*reading.label), _trimmed(blocks, *blocks.extent(*reading.value))
    return Pair(
        blocks.shown(*label),
        blocks.shown(*value),
        "page",
        round(reading.confidence, 3),
        blocks.spans(*label),
        blocks.spans(*value),
        reading.subject,
    )


def _trimmed(blocks: Blocks, start: int, end: int) -> tuple[int, int]:
    """Without the mark that ends an item of a list, or the remark that holds the pair."""
    text = blocks.text[start:end]
    is_in_remark = text[-1] in ")）" and "(" not in text and "（" not in text
    if is_in_remark or text[-1] in ",;、":
        return start, start + (len(text[:-1].rstrip()) or len(text))
    return start, end


def _inferred(blocks: Blocks, name: str, stretch: unlabelled.Stretch, confidence: float) -> Pair:
    value = blocks.shown(*stretch).replace("\n", " ")
    return Pair(name, value, "inferred", confidence, (), blocks.spans(*stretch), concept=name)


def _named(
    blocks: Blocks, ontology: Ontology | None, pairs: list[Pair], lines: list[unlabelled.Stretch]
) -> list[Pair]:
    """The pairs with their concepts, and a pair for each free line that can be named."""
    texts = [Text(pair.attribute, pair.value) for pair in pairs]
    texts += [Text("", blocks.shown(*line)) for line in lines]
    names = name_texts(ontology, texts) if ontology else [""] * len(texts)
    named = [replace(pair, concept=name) for pair, name in zip(pairs, names, strict=False)]
    for line, text, name in zip(lines, texts[len(pairs) :], names[len(pairs) :], strict=True):
        if unlabelled.is_an_address(text.value):
            name = _called("address", blocks.language)
        if name and all(name != pair.concept for pair in named):
            named.append(_inferred(blocks, name, line, _GUESSED))
    return named


def _expected(
    page: Page,
    headline: tuple[int, int],
    markup: Markup,
    is_free: Bools,
    has_name: bool,
    is_for_sale: bool,
) -> Iterator[Pair]:
    """The name and price, and what else the markup says that the page shows with no label."""
    blocks, near = page.blocks, headline[0]
    stretches: dict[str, unlabelled.Stretch | None] = {}
    if has_name and is_free[slice(*headline)].all():
        stretches["name"] = blocks.extent(*headline)
    amount = markup.facts.get("price", "")
    stretches["price"] = unlabelled.find_price(page, near, is_free, amount, is_for_sale)
    for fact, text in markup.facts.items():
        block = None if fact in ("name", "price") else unlabelled.find_text(page, near, text)
        if block is not None and is_free[block] and not headline[0] <= block < headline[1]:
            is_free[block] = False
            stretches[fact] = blocks.extent(block, block + 1)
    for fact, stretch in stretches.items():
        if stretch:
            confidence = _MARKED_UP if fact in markup.facts else _GUESSED
            yield _inferred(blocks, _called(fact, blocks.language), stretch, confidence)


def _only_in_markup(markup: Markup, pairs: Sequence[Pair], language: str) -> list[Pair]:
    said = {squeeze(text) for pair in pairs for text in (pair.attribute, pair.concept, pair.value)}
    facts = {_called(fact, language): text for fact, text in markup.facts.items()}
    if markup.currency and "price" in markup.facts:
        facts[_called("price", language)] += f" {markup.currency}"
    return [
        Pair(name, text, "markup", _MARKED_UP, concept=name)
        for name, text in facts.items()
        if squeeze(name) not in said and squeeze(text) not in said
    ]


def _called(fact: str, language: str) -> str:
    return NAMES[fact][language == "ja"]
