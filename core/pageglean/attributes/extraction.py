"""From a snapshot to its attributes and values."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from pageglean.attributes import unlabelled
from pageglean.attributes.deciding.decision import decide
from pageglean.attributes.deciding.pairing import GUESSED, MARKED_UP
from pageglean.attributes.deciding.surroundings import Surroundings
from pageglean.attributes.experience import Experience
from pageglean.attributes.finding.finder import Finder, shipped_finder
from pageglean.attributes.labelled import Labelled, read_labelled
from pageglean.attributes.markup import Markup, read_markup
from pageglean.attributes.markup_items import Items
from pageglean.attributes.naming import Text, choose_ontology, has_most, name_texts
from pageglean.attributes.ontology.model import Ontology, starter_knowledge
from pageglean.attributes.pair import Extraction, Method, Pair
from pageglean.attributes.readings import Reading
from pageglean.attributes.shown_text import shown_pair
from pageglean.attributes.words import squeeze
from pageglean.attributes.yoshida.by_words import extract_by_words
from pageglean.comparison.kinds import SETTLED, called, settled_concepts
from pageglean.comparison.labels import read_label
from pageglean.page.blocks import Blocks
from pageglean.page.blocks_hints import Hint
from pageglean.page.blocks_tree import Bools
from pageglean.page.snapshot import Snapshot

# By the chance at a glance. What is possibly a thing is searched for a price. Without a price or a
# labelled pair, only a likely one is given a name.
_POSSIBLY_A_THING, _LIKELY_A_THING = 0.1, 0.5
_KANA = re.compile("[ぁ-ヺ]")


def extract(
    snapshot: Snapshot, method: Method = "full", experience: Experience | None = None
) -> Extraction:
    """The pairs on a page, in page order. Only the method `full` uses `experience`."""
    blocks = Blocks(snapshot)
    if not len(blocks):
        return Extraction([])
    if method != "full":
        return extract_by_words(blocks, method)
    return extract_with(shipped_finder(), blocks, experience or Experience())


def extract_with(finder: Finder, blocks: Blocks, experience: Experience) -> Extraction:
    glance = finder.glance(blocks)
    labelled = read_labelled(blocks, glance, experience, finder)
    if not (labelled.readings or glance.is_a_thing >= _POSSIBLY_A_THING or glance.is_marked_up):
        return Extraction([])
    return _extraction(blocks, labelled, glance.is_a_thing, experience)


def what_it_is_about(blocks: Blocks) -> tuple[tuple[int, int] | None, Markup]:
    """The headline's blocks, and the markup of the thing that it names."""
    headline = unlabelled.headline(blocks)
    title = _text_of(blocks, headline)
    markup = read_markup(blocks.snapshot, Items(blocks.snapshot, blocks), title)
    name = markup.facts.get("Name", "")
    is_named = title and (squeeze(title) in squeeze(name) or squeeze(name) in squeeze(title))
    if name and not is_named:
        headline = unlabelled.named_in_markup(blocks, name) or headline
    return headline, markup


def _extraction(
    blocks: Blocks, labelled: Labelled, thing_chance: float, experience: Experience
) -> Extraction:
    """All that follows from the finder's work: pairs, their names, and values with no label."""
    readings, is_free, subject_lines = labelled
    headline, markup = what_it_is_about(blocks)
    language = _language_of_names(blocks)
    keys = dict.fromkeys(reading.key for reading in readings)
    ontology, is_improvised = _ontology(keys, blocks.language, markup.kind, experience)
    pairs = [shown_pair(blocks, reading) for reading in readings]
    is_described = bool(markup.kind) or (
        thing_chance >= _POSSIBLY_A_THING and not markup.is_article
    )
    has_lines = headline and is_described and (readings or markup.kind) and not is_improvised
    lines = unlabelled.free_lines(blocks, headline[0], is_free) if headline and has_lines else []
    pairs = _named(blocks, ontology, pairs, lines, language)
    kind, is_a_thing, has_price = "", False, False
    is_likely = thing_chance >= _LIKELY_A_THING
    # Many an estate agent's site marks up every page as an article.
    if is_described or readings:
        around = Surroundings(blocks.snapshot, blocks, headline[0] if headline else 0)
        decided = decide(around, readings, pairs[: len(readings)], markup, ontology, language)
        kind, has_price = decided.kind, decided.has_price
        is_named = is_likely and unlabelled.is_a_name(_text_of(blocks, headline))
        is_a_thing = decided.is_a_thing or (has_price and (is_named or not readings))
        pairs = _without_overlaps(decided.pairs, pairs[len(readings) :])
    if is_described and readings and not is_a_thing:
        if subject_lines:
            pairs += _names_of_subjects(blocks, subject_lines, language)
        elif not _is_a_near_name(blocks, headline, readings[0]):
            headline = unlabelled.heading_above(blocks, readings[0].label[0], is_free) or headline
    title, subject = _text_of(blocks, headline), unlabelled.labelled_name(pairs)
    # Shops mark up their lists of goods as products, with a name and no price.
    is_marked_up = markup.facts and markup.kind != "product"
    has_facts = readings or has_price or (is_likely and (pairs or is_marked_up))
    if headline and (is_described or is_a_thing) and has_facts:
        agrees = squeeze(subject) in squeeze(title) and unlabelled.is_a_name(title)
        has_name = (is_a_thing or agrees) and not unlabelled.heads_a_section(title)
        subject = subject or (title if has_name else "")
        shown = _expected(blocks, headline, markup, is_free, has_name, language)
        pairs = _without_overlaps(pairs, list(shown))
    pairs += _only_in_markup(markup, pairs, language)
    if not any(pair.subject for pair in pairs):
        pairs = [replace(pair, subject=subject) for pair in pairs]
    pairs.sort(key=lambda pair: (not pair.value_spans, pair.value_spans[:1]))
    return Extraction(pairs, kind if pairs else "")


def _is_a_near_name(blocks: Blocks, headline: tuple[int, int] | None, first: Reading) -> bool:
    """On a small site the headline is often the site's name, or only says `Profile`."""
    if not headline or not unlabelled.is_a_name(_text_of(blocks, headline)):
        return False
    is_main = blocks.hints[headline[0]] & Hint.TITLE.value and blocks.line[headline[0]] > 0
    return bool(is_main or abs(blocks.line[first.label[0]] - blocks.line[headline[0]]) <= 3)


def _names_of_subjects(blocks: Blocks, lines: dict[str, int], language: str) -> Iterator[Pair]:
    for subject, line in lines.items():
        stretch = blocks.extent(*blocks.line_starts[line : line + 2].tolist())
        yield replace(
            _inferred(blocks, called("Name", language), stretch, GUESSED), subject=subject
        )


def _language_of_names(blocks: Blocks) -> str:
    """Chinese is read as Japanese is, but its reader is better served by English names."""
    return "ja" if blocks.language == "ja" and _KANA.search(blocks.text) else "en"


def _text_of(blocks: Blocks, headline: tuple[int, int] | None) -> str:
    return blocks.shown(*blocks.extent(*headline)) if headline else ""


def _without_overlaps(pairs: list[Pair], further: list[Pair]) -> list[Pair]:
    """A headline may hold a fact, as `3 bedroom house` does, and is the name all the same."""
    taken = {
        span.node
        for pair in pairs
        if pair.concept in settled_concepts()
        for span in pair.value_spans
    }
    return pairs + [
        pair
        for pair in further
        if pair.concept in ("Name", "名称") or taken.isdisjoint(s.node for s in pair.value_spans)
    ]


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


def _inferred(blocks: Blocks, name: str, stretch: unlabelled.Stretch, confidence: float) -> Pair:
    value = blocks.shown(*stretch).replace("\n", " ")
    return Pair(name, value, "inferred", confidence, (), blocks.spans(*stretch), concept=name)


def _named(
    blocks: Blocks,
    ontology: Ontology | None,
    pairs: list[Pair],
    lines: list[unlabelled.Stretch],
    language: str,
) -> list[Pair]:
    """The pairs with their concepts, and then a pair for each free line that can be named."""
    texts = [Text(pair.attribute, pair.value) for pair in pairs]
    texts += [Text("", blocks.shown(*line)) for line in lines]
    names = name_texts(ontology, texts) if ontology else [""] * len(texts)
    # Only the pair that is chosen for a deciding fact may have its concept.
    names = ["" if name in settled_concepts() else name for name in names]
    named = [replace(pair, concept=name) for pair, name in zip(pairs, names, strict=False)]
    for line, text, name in zip(lines, texts[len(pairs) :], names[len(pairs) :], strict=True):
        if unlabelled.is_an_address(text.value):
            name = called("Address", language)
        if name and all(name != pair.concept for pair in named):
            named.append(_inferred(blocks, name, line, GUESSED))
    return named


def _expected(
    blocks: Blocks,
    headline: tuple[int, int],
    markup: Markup,
    is_free: Bools,
    has_name: bool,
    language: str,
) -> Iterator[Pair]:
    """The name, and what else the markup says that the page shows with no label."""
    if has_name and is_free[slice(*headline)].all():
        confidence = MARKED_UP if "Name" in markup.facts else GUESSED
        yield _inferred(blocks, called("Name", language), blocks.extent(*headline), confidence)
    for fact, text in markup.facts.items():
        is_sought = fact != "Name" and fact not in SETTLED
        block = unlabelled.find_text(blocks, headline[0], text) if is_sought else None
        if block is not None and is_free[block] and not headline[0] <= block < headline[1]:
            is_free[block] = False
            yield _inferred(
                blocks, called(fact, language), blocks.extent(block, block + 1), MARKED_UP
            )


def _only_in_markup(markup: Markup, pairs: Sequence[Pair], language: str) -> list[Pair]:
    names = {read_label(text).name for pair in pairs for text in (pair.attribute, pair.concept)}
    values = {squeeze(pair.value) for pair in pairs}
    # Under the heading `Ingredients`, a page's first line may only say how many they serve.
    if all("\n" not in p.value for p in pairs if read_label(p.attribute).name == "ingredient"):
        names.discard("ingredient")
    facts = markup.further | {called(fact, language): text for fact, text in markup.facts.items()}
    return [
        Pair(name, text, "markup", MARKED_UP, concept=name)
        for name, text in facts.items()
        if read_label(name).name not in names and squeeze(text) not in values
    ]
