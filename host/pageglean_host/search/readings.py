"""What each word of a forgiving query may stand for, among the words that stored pages have."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from apsw import Connection
from rapidfuzz import process
from rapidfuzz.distance import OSA

from pageglean.language import vectors
from pageglean.search import spellings
from pageglean.search.meanings import related_words
from pageglean.search.units import Unit
from pageglean.search.words import WORD, is_unspaced, phrase_words
from pageglean_host.search import vocabulary
from pageglean_host.search.entries import PageIds, Phrase, expression, pages_matching

Kind = Literal["same", "derived", "unfinished", "corrected", "related"]

# What a page gets for having a reading, where the word as typed gives 1.
FORM, SPELLING, DERIVED = 0.92, 0.9, 0.7
# A guess counts for more if hardly any page has the word as typed.
GUESS, DOUBTFUL_GUESS, SECOND_EDIT = 0.85, 0.45, 0.75
RELATED, UNRELATED_LIKENESS = 0.8, 0.3
PIECE = 0.6
# Only this many of a reading's pages are read, the newest first.
MOST_PAGES, MOST_PAGES_IF_NEAR = 5000, 1000
_FEW_PAGES = 2
_MOST_DERIVED, _MOST_COMPLETIONS, _MOST_CORRECTIONS, _MOST_RELATED = 4, 6, 5, 10
_SHORTEST_UNFINISHED, _SHORTEST_MISTYPED, _SHORTEST_MISTYPED_TWICE, _LONGEST_MISTYPED = 3, 4, 7, 24
_COMMON_FREQUENCY = 1e-5


@dataclass
class Reading:
    """Spellings of which a page may have any."""

    kind: Kind
    quality: float
    texts: list[str]
    phrases: list[Phrase]
    pages: PageIds
    is_cut_short: bool
    word: str
    """What a guess takes the word for."""


@dataclass
class Term:
    unit: Unit
    readings: list[Reading] = field(default_factory=list)
    meant: str = ""
    """The word as typed, or the best guess if no page has that."""

    @property
    def own_pages(self) -> int:
        return sum(len(reading.pages) for reading in self.readings if reading.kind == "same")


class _Reader:
    """Adds readings to a term, leaving out what no page has and what it has already."""

    def __init__(self, db: Connection, unit: Unit, most_pages: int) -> None:
        self.db, self.most_pages = db, most_pages
        self.term = Term(unit, meant=unit.base or unit.text)
        self.seen: set[tuple[str, ...]] = set()

    def add(self, kind: Kind, quality: float, texts: Iterable[str], word: str = "") -> bool:
        wanted = {words: text for text in sorted(texts) if (words := phrase_words(text))}
        wanted = {words: text for words, text in wanted.items() if words not in self.seen}
        self.seen.update(wanted)
        numbers = vocabulary.numbers_of(self.db, {each for words in wanted for each in words})
        known = [words for words in wanted if numbers.keys() >= set(words)]
        if not known:
            return False
        phrases = [tuple(map(numbers.__getitem__, words)) for words in known]
        most = self.most_pages if kind == "same" else MOST_PAGES_IF_NEAR
        pages = pages_matching(self.db, expression(phrases), most)
        if len(pages):
            found = [wanted[words] for words in known]
            self.term.readings.append(
                Reading(kind, quality, found, phrases, pages, len(pages) == most, word)
            )
        return len(pages) > 0

    def add_guess(self, kind: Kind, quality: float, word: str) -> None:
        is_first = not any(each.kind != "related" for each in self.term.readings)
        if self.add(kind, quality, _forms(word), word) and is_first:
            self.term.meant = word


def read_terms(db: Connection, units: list[Unit], is_filtered: bool) -> list[Term]:
    """Under a filter every page of a word is read, since its newest may all be outside."""
    readers = [_Reader(db, unit, -1 if is_filtered else MOST_PAGES) for unit in units]
    for reader in readers:
        unit = reader.term.unit
        reader.add("same", 1, [unit.text])
        if not unit.is_quoted:
            (_read_unspaced if is_unspaced(unit.text) else _read_spaced)(reader, unit)
    forgiven = [reader for reader in readers if not reader.term.unit.is_quoted]
    # A real word that no page has keeps its own meaning, whatever it might be a slip for.
    words = [
        next(filter(_is_known, (r.term.unit.base, r.term.unit.text)), r.term.meant)
        for r in forgiven
    ]
    for reader, related in zip(forgiven, related_words(words), strict=True):
        added = 0
        for word, likeness in related.items():
            quality = RELATED * (likeness - UNRELATED_LIKENESS) / (1 - UNRELATED_LIKENESS)
            added += reader.add("related", quality, _forms(word))
            if added == _MOST_RELATED:
                break
    return [reader.term for reader in readers]


def _is_known(word: str) -> bool:
    return vectors.word_row(word) != vectors.UNKNOWN


def _forms(word: str) -> set[str]:
    return spellings.inflections(word) if word.isascii() and word.isalpha() else {word}


def _read_spaced(reader: _Reader, unit: Unit) -> None:
    pieces = WORD.findall(unit.text)
    word = "".join(pieces)
    if len(pieces) > 1:
        start = " ".join(pieces[:-1])
        reader.add(
            "same", FORM, [*_forms(word), *(f"{start} {form}" for form in _forms(pieces[-1]))]
        )
        for piece in filter(lambda each: len(each) > 1, pieces):
            reader.add("derived", PIECE * len(piece) / len(word), _forms(piece))
        return
    reader.add("same", FORM, _forms(word))
    others = [*spellings.across_the_atlantic(word), *unit.joined]
    reader.add("same", SPELLING, [form for other in others for form in _forms(other)])
    is_rare = reader.term.own_pages <= _FEW_PAGES
    is_common = vectors.row_frequencies([vectors.word_row(word)])[0] > _COMMON_FREQUENCY
    if is_rare or not is_common:
        reader.add("same", SPELLING, spellings.partings(word))
    is_absent = not reader.term.own_pages
    guess = GUESS if is_absent or (is_rare and not _is_known(word)) else DOUBTFUL_GUESS
    for other in sorted(vocabulary.with_same_stem(reader.db, word), key=len)[:_MOST_DERIVED]:
        reader.add("derived", DERIVED, [other])
    if is_absent and _is_known(word):
        guess = (GUESS + DOUBTFUL_GUESS) / 2
    if len(word) >= _SHORTEST_UNFINISHED and (is_rare or not is_common) and not word.isdigit():
        for other in vocabulary.completions(reader.db, word, _MOST_COMPLETIONS):
            reader.add_guess("unfinished", guess, other)
    is_mistypable = _SHORTEST_MISTYPED <= len(word) <= _LONGEST_MISTYPED and word.isalpha()
    if is_mistypable and (is_rare or not _is_known(word)):
        for other, edits in _corrections(reader.db, word, is_absent and not _is_known(word)):
            reader.add_guess("corrected", guess * SECOND_EDIT ** (edits - 1), other)


def _corrections(db: Connection, word: str, may_be_far: bool) -> list[tuple[str, int]]:
    """Any word one edit away, and those two edits away that begin alike. The likeliest first."""
    edits = dict.fromkeys(vocabulary.numbers_of(db, spellings.one_edit_away(word)), 1)
    most = 2 if may_be_far and len(word) >= _SHORTEST_MISTYPED_TWICE else 1
    if most == 2 or not word.isascii():
        alike = vocabulary.of_length(db, word[:2], len(word) - most, len(word) + most)
        near = process.extract(word, alike, scorer=OSA.distance, score_cutoff=most, limit=None)
        edits.update((other, distance) for other, distance, _ in near if distance)
    frequencies = dict(zip(edits, vectors.row_frequencies(vectors.word_rows(edits)), strict=True))
    ranked = sorted(edits, key=lambda o: (edits[o], o[0] != word[0], -frequencies[o], o))
    return [(other, edits[other]) for other in ranked[:_MOST_CORRECTIONS]]


def _read_unspaced(reader: _Reader, unit: Unit) -> None:
    word = unit.text
    reader.add("same", FORM, unit.stems)
    reader.add("same", SPELLING, spellings.kana_spellings(word, unit.reading))
    if unit.stems:
        return
    reading = unit.reading or spellings.katakana(word)
    is_kana = spellings.is_katakana(spellings.katakana(word))
    for other in spellings.kanji_spellings(reading):
        # Words that sound alike are the same word if they share a kanji, as 引越し and 引っ越し do.
        if not is_kana and spellings.share_kanji(word, other):
            reader.add("same", SPELLING, [other])
        elif is_kana and (len(word) > 2 or not spellings.is_katakana(word)):
            reader.add("derived", DERIVED if reader.term.own_pages else GUESS, [other])
    if not reader.term.readings and len(word) >= _SHORTEST_MISTYPED:
        for other in spellings.slips(spellings.katakana(word) if is_kana else word):
            reader.add_guess("corrected", GUESS * SECOND_EDIT, other)
