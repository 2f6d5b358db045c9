"""What each word of a forgiving query may stand for, among the words that stored pages have."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from apsw import Connection
from rapidfuzz import process
from rapidfuzz.distance import OSA

from pageglean.language.vectors import word_frequency
from pageglean.search import spellings
from pageglean.search.meanings import related_words
from pageglean.search.units import Unit
from pageglean.search.words import WORD, is_unspaced, phrase_words
from pageglean_host.search import vocabulary
from pageglean_host.search.entries import (
    PROMINENT,
    TEXT,
    PageIds,
    Phrase,
    expression,
    pages_matching,
)
from pageglean_host.search.settings import SETTINGS

Kind = Literal["same", "derived", "unfinished", "corrected", "related", "translated"]

# Only this many of a reading's pages are read, the newest first.
_MOST_PAGES, _MOST_PAGES_IF_NEAR = 2000, 500
# A frugal search asks the index for only so many near readings of a term. The others still count
# on the pages that are scored closely.
_MOST_ASKED = {"derived": 1, "unfinished": 3, "corrected": 2, "related": 2, "translated": 1}
_FEW_PAGES = 2
_MOST_DERIVED, _MOST_COMPLETIONS, _MOST_CORRECTIONS, _MOST_RELATED = 3, 4, 4, 7
_COMPLETIONS_WEIGHED = 40
_SHORTEST_UNFINISHED, _SHORTEST_MISTYPED, _SHORTEST_MISTYPED_TWICE, _LONGEST_MISTYPED = 3, 4, 7, 24
_COMMON_FREQUENCY = 1e-5
_NO_PAGES = np.zeros(0, np.int64)


@dataclass
class Reading:
    """Spellings of which a page may have any."""

    kind: Kind
    quality: float
    """What a page gets for it, where the word as typed gives 1."""
    word: str
    texts: list[str]
    phrases: list[Phrase]
    pages: PageIds
    is_cut_short: bool
    """If so, `pages` are only the newest that have it."""
    is_looked_up: bool = True
    """If not, `pages` are at most some on which it is prominent."""


@dataclass
class Term:
    unit: Unit
    readings: list[Reading] = field(default_factory=list)

    @property
    def own_readings(self) -> list[Reading]:
        return [reading for reading in self.readings if reading.kind == "same"]

    @property
    def own_pages(self) -> int:
        return sum(len(reading.pages) for reading in self.own_readings)

    @property
    def meant(self) -> str:
        """The word itself, or the best guess if it is no word and hardly any page has it."""
        word = self.unit.base or self.unit.text
        if word_frequency(word) or self.own_pages > _FEW_PAGES:
            return word
        guesses = (each.word for each in self.readings if each.quality == SETTINGS.guess)
        return next(guesses, word)


class _Reader:
    """Adds readings to a term, leaving out what no page has and what the term has already."""

    def __init__(self, db: Connection, unit: Unit, most_pages: int, is_frugal: bool) -> None:
        self.db, self.most_pages, self.is_frugal = db, most_pages, is_frugal
        self.term = Term(unit)
        self.seen: set[tuple[str, ...]] = set()

    def add(self, kind: Kind, quality: float, texts: Iterable[str], word: str = "") -> bool:
        wanted = {words: text for text in sorted(texts) if (words := phrase_words(text))}
        if not (new := [words for words in wanted if words not in self.seen]):
            return False
        self.seen.update(new)
        # Words that were met earlier have lower numbers, and tend to be commoner.
        known = sorted(vocabulary.as_phrases(self.db, new).items(), key=lambda item: item[1])
        if not known:
            return False
        texts, phrases = [wanted[words] for words, _ in known], [phrase for _, phrase in known]
        reading = Reading(kind, quality, word or texts[0], texts, phrases, _NO_PAGES, False)
        if self.is_frugal and kind != "same":
            self._ask_frugally(reading)
        else:
            most = self.most_pages if kind == "same" else _MOST_PAGES_IF_NEAR
            reading.pages = pages_matching(self.db, expression(phrases), most)
            reading.is_cut_short = len(reading.pages) == most
        if is_added := len(reading.pages) > 0 or not reading.is_looked_up:
            self.term.readings.append(reading)
        return is_added

    def _ask_frugally(self, reading: Reading) -> None:
        """For its commonest form only, and for a common near word only where it is prominent."""
        kind, [phrase, *_] = reading.kind, reading.phrases
        is_common = len(phrase) == 1 and word_frequency(reading.word) > _COMMON_FREQUENCY
        is_meaning = kind in ("related", "translated") and is_common
        asked = sum(each.kind == kind and len(each.pages) > 0 for each in self.term.readings)
        # A word that many pages have as typed needs less help.
        is_common_term = any(each.is_cut_short for each in self.term.own_readings)
        is_asked = asked < _MOST_ASKED[kind] - (is_common_term and kind != "translated")
        if is_asked:
            query = expression([phrase], PROMINENT if is_meaning else TEXT)
            reading.pages = pages_matching(self.db, query, _MOST_PAGES_IF_NEAR)
            reading.is_cut_short = len(reading.pages) == _MOST_PAGES_IF_NEAR
        reading.is_looked_up = is_asked and not is_meaning


def read_term(db: Connection, unit: Unit, is_narrow: bool, is_frugal: bool) -> Term:
    """In a narrow search every page of a word is read, since its newest may all be left out."""
    reader = _Reader(db, unit, -1 if is_narrow else _MOST_PAGES, is_frugal)
    reader.add("same", 1, [unit.text])
    if not unit.is_quoted:
        (_read_unspaced if is_unspaced(unit.text) else _read_spaced)(reader, unit)
        _read_meanings(reader, reader.term.meant)
    return reader.term


def _read_meanings(reader: _Reader, word: str) -> None:
    added = 0
    for other, likeness in related_words(word).items():
        quality = (likeness - SETTINGS.unrelated) / (1 - SETTINGS.unrelated)
        forms = spellings.usual_forms(other)
        if other.isascii() != word.isascii():
            reader.add("translated", SETTINGS.translation * quality, forms, other)
        elif added < _MOST_RELATED:
            added += reader.add("related", SETTINGS.synonym * quality, forms, other)


def _read_spaced(reader: _Reader, unit: Unit) -> None:
    *start, last = pieces = WORD.findall(unit.text)
    word = "".join(pieces)
    forms = (" ".join([*start, form]) for form in spellings.inflections(last))
    reader.add("same", SETTINGS.form, {*forms, *spellings.inflections(word)})
    if start:
        for piece in sorted((p for p in pieces if len(p) > 1), key=len)[-_MOST_DERIVED:]:
            quality = SETTINGS.derived * len(piece) / len(word)
            reader.add("derived", quality, spellings.inflections(piece))
        return
    others = [*spellings.across_the_atlantic(word), *unit.joined]
    reader.add("same", SETTINGS.spelling, [f for o in others for f in spellings.inflections(o)])
    if reader.term.own_pages <= _FEW_PAGES or word_frequency(word) < _COMMON_FREQUENCY:
        reader.add("same", SETTINGS.spelling, spellings.partings(word))
        _read_guesses(reader, word)
    for other in sorted(vocabulary.with_same_stem(reader.db, word), key=len)[:_MOST_DERIVED]:
        reader.add("derived", SETTINGS.derived, [other])
    # 30th is 30周年 or 第30回 in Japanese, and 16gb may be written in any way.
    if word[0].isdigit() and not word.isdigit():
        reader.add("derived", SETTINGS.doubtful_guess, [word.rstrip("abcdefghijklmnopqrstuvwxyz")])


def _read_guesses(reader: _Reader, word: str) -> None:
    """A guess counts for less if the word is a real one, or if pages have it as it is."""
    pages, is_word = reader.term.own_pages, word_frequency(word) > 0
    quality = SETTINGS.doubtful_guess
    if pages <= _FEW_PAGES and not is_word:
        quality = SETTINGS.guess
    elif not pages:
        quality = (SETTINGS.guess + SETTINGS.doubtful_guess) / 2
    guesses: list[tuple[Kind, str, int]] = []
    if len(word) >= _SHORTEST_UNFINISHED and not word.isdigit():
        longer = vocabulary.completions(reader.db, word, _COMPLETIONS_WEIGHED)
        likeliest = sorted(longer, key=word_frequency, reverse=True)[:_MOST_COMPLETIONS]
        guesses += [("unfinished", other, 1) for other in likeliest]
    is_mistypable = _SHORTEST_MISTYPED <= len(word) <= _LONGEST_MISTYPED and word.isalpha()
    if is_mistypable and (pages <= _FEW_PAGES or not is_word):
        near = _corrections(reader.db, word, may_be_far=not pages and not is_word)
        guesses += [("corrected", other, edits) for other, edits in near]
    for kind, other, edits in guesses:
        factor = SETTINGS.second_edit ** (edits - 1)
        reader.add(kind, quality * factor, spellings.inflections(other), other)


def _corrections(db: Connection, word: str, *, may_be_far: bool) -> list[tuple[str, int]]:
    """Any word one edit away, and those two edits away that begin alike. The likeliest first."""
    edits = dict.fromkeys(vocabulary.numbers_of(db, spellings.one_edit_away(word)), 1)
    most = 2 if may_be_far and len(word) >= _SHORTEST_MISTYPED_TWICE else 1
    if most == 2 or not word.isascii():
        alike = vocabulary.of_length(db, word[:2], len(word) - most, len(word) + most)
        near = process.extract(word, alike, scorer=OSA.distance, score_cutoff=most, limit=None)
        edits.update((other, distance) for other, distance, _ in near if distance)
    ranked = sorted(edits, key=lambda o: (edits[o], o[0] != word[0], -word_frequency(o), o))
    return [(other, edits[other]) for other in ranked[:_MOST_CORRECTIONS]]


def _read_unspaced(reader: _Reader, unit: Unit) -> None:
    word, in_katakana = unit.text, spellings.katakana(unit.text)
    reader.add("same", SETTINGS.form, unit.stems)
    reader.add("same", SETTINGS.spelling, spellings.kana_spellings(word, unit.reading))
    if unit.stems:
        return
    is_kana = spellings.is_katakana(in_katakana)
    quality = SETTINGS.derived if reader.term.own_pages else SETTINGS.guess
    for other in spellings.kanji_spellings(unit.reading or in_katakana):
        # Words that sound alike are one word if they share their kanji, as 引越 and 引っ越し do.
        if not is_kana and spellings.share_kanji(word, other):
            reader.add("same", SETTINGS.spelling, [other])
        elif is_kana and (len(word) > 2 or word != in_katakana):
            reader.add("derived", quality, [other])
    if not reader.term.readings and len(word) >= _SHORTEST_MISTYPED:
        for other in spellings.slips(in_katakana if is_kana else word):
            reader.add("corrected", SETTINGS.guess * SETTINGS.second_edit, [other])
