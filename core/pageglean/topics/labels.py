"""Name a group of pages with a phrase from their titles, or failing that from their text."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence, Set
from itertools import chain, count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pageglean.language.japanese import JAPANESE_CHARACTER
from pageglean.language.lexicon import look_up
from pageglean.language.vectors import word_vector, words_vector
from pageglean.topics.field_names import FIELDS, field_name
from pageglean.topics.phrases import (
    MOST_WORDS,
    Phrase,
    capitalised,
    is_vague,
    overlap,
    title_phrases,
    written,
)
from pageglean.topics.reading import ReadPage
from pageglean.topics.settings import NAMING
from pageglean.topics.weights import NOUN, STEPS, Floats, has_text, joined, term_number

_LONGEST_TITLE = 300
# Kept however poor, for when the best are taken.
_SPARE_NAMES = 5
_BROAD_WORDS = {word for field in FIELDS for word in re.findall(r"\w+", field_name(field).lower())}
_JOINT = re.compile(" and |, |・|、")
_SMALL_WORD = re.compile(r"\b[a-z]{5,}\b")


class _Name(NamedTuple):
    text: str
    score: float
    support: Floats
    """How far each page bears it out, from 0 to 1."""


class _Keywords:
    """The keywords of some pages, as a table with a row a term and a column a page."""

    def __init__(self, pages: Sequence[ReadPage]) -> None:
        self.rows = joined([page.vector for page in pages])
        self.flags = self.rows["flags"].tobytes()
        self.spellings = [spelling for page in pages for spelling in page.spellings]
        terms, self.first, self.term_of_row = np.unique(self.rows["term"], True, True)
        self.place = {term: place for place, term in enumerate(terms.tolist())}
        columns = np.repeat(np.arange(len(pages)), [len(page.vector) for page in pages])
        emphasis = self.rows["emphasis"].astype(np.float32)
        most = np.array([page.vector["emphasis"].max() for page in pages])
        # The last row is for terms that no page has.
        self.stress = np.zeros((len(terms) + 1, len(pages)), np.float32)
        self.stress[self.term_of_row, columns] = (emphasis / most[columns]) ** 1.5
        self.rarity = np.append(self.rows["rarity"][self.first] / STEPS, 0)

    def row(self, term: str) -> int:
        return self.place.get(term_number(term), -1)

    def shared(self, most: int) -> list[int]:
        """The terms that many of the pages stress and few others have."""
        scores = self.stress.sum(axis=1) * np.sqrt(self.rarity * (self.stress > 0).sum(axis=1))
        return [int(row) for row in np.argsort(-scores[:-1], kind="stable")[:most]]

    def usual_spelling(self, term: int) -> tuple[str, bool]:
        """And whether it is a noun. A form in lower case shows that it is no name."""
        rows = (self.term_of_row == term).nonzero()[0].tolist()
        forms = [self.spellings[row] for row in rows]
        usual = max(set(forms), key=lambda f: (forms.count(f) * (3 if f.islower() else 1), f))
        return usual, 2 * sum(self.flags[row] & NOUN for row in rows) >= len(rows)


def choose_label(
    pages: Sequence[ReadPage],
    taken: Set[str] = frozenset(),
    current: str = "",
    is_broad: bool = False,
) -> str:
    """The best label that is not among the casefolded `taken`, or `current` if nearly as good.

    A group that `is_broad` has many subjects, so it is named by the two largest.
    """
    names = _names(_in_main_script([page for page in pages if len(page.vector)]))
    least = NAMING.least_score_of_kept * (names[0].score if names else 0)
    good = {name.text.casefold() for name in names if name.score >= least}
    kept = [current] if current and good.issuperset(_JOINT.split(current.casefold())) else []
    labels = chain(kept, _labels(names, is_broad))
    return next(label for label in labels if label.casefold() not in taken)


def owes_words_to(label: str, old: ReadPage, new: ReadPage | None) -> bool:
    """Whether the label has a word that the page once had and now has not."""
    before, after = _all_words(old), _all_words(new) if new else ""
    words = " ".join(_JOINT.split(label.casefold())).split()
    return any(word in before and word not in after for word in words)


def _all_words(page: ReadPage) -> str:
    return "\n".join((unicodedata.normalize("NFKC", page.subject), *page.spellings)).casefold()


def _in_main_script(pages: list[ReadPage]) -> list[ReadPage]:
    """The Japanese pages or the others, whichever are more, so that a label has one language."""
    is_japanese = [bool(JAPANESE_CHARACTER.search("".join(page.spellings[:10]))) for page in pages]
    wanted = 2 * sum(is_japanese) > len(pages)
    return [page for page, kind in zip(pages, is_japanese, strict=True) if kind == wanted]


def _names(pages: Sequence[ReadPage]) -> list[_Name]:
    """Best first."""
    if not pages:
        return []
    keywords = _Keywords(pages)
    shared = {row: keywords.usual_spelling(row) for row in keywords.shared(NAMING.keywords)}
    stress = keywords.stress[list(shared)].sum(axis=1)
    gist = words_vector([spelling for spelling, _ in shared.values()], stress)
    uses, supports, rarities = _from_titles(pages, keywords)
    nouns = [row for row, (_, is_noun) in shared.items() if is_noun]
    supports = np.vstack((supports, NAMING.support_of_text * keywords.stress[nouns]))
    worths = (
        supports.mean(axis=1)
        * np.append(rarities, keywords.rarity[nouns]) ** NAMING.weight_of_rarity
    )
    is_shared = _is_shared(supports)
    ceilings = (
        worths
        * np.where(is_shared, max(NAMING.by_length), NAMING.unshared)
        * (NAMING.without_meaning + 1)
    )
    may_be_longer = (supports == 1).sum(axis=1) >= 2
    found: dict[int, _Name] = {}
    best = 0.0
    for at in np.argsort(-ceilings, kind="stable").tolist():
        # Spelling and scoring a name is the slow part, and most could not even come second.
        is_hopeless = ceilings[at] < NAMING.least_gain_of_second * best and not may_be_longer[at]
        if is_hopeless and len(found) >= _SPARE_NAMES:
            continue
        if at < len(uses):
            text = _spelling([(pages[page], own) for page, own in uses[at].items()], keywords)
        elif not _ends_in_noun(text := shared[nouns[at - len(uses)]][0]):
            continue
        found[at] = _Name(
            text, float(worths[at]) * _fitness(text, is_shared[at], gist), supports[at]
        )
        best = max(best, found[at].score)
    names: dict[str, _Name] = {}
    for _, name in sorted(found.items()):
        names.setdefault(name.text.casefold(), name)
    return sorted(names.values(), key=lambda name: (-name.score, name.text))


def _ends_in_noun(text: str) -> bool:
    return any(text.endswith(phrase.words[-1]) for phrase in title_phrases(text))


def _from_titles(
    pages: Sequence[ReadPage], keywords: _Keywords
) -> tuple[list[dict[int, Phrase]], Floats, Floats]:
    """The likeliest phrases as each page's title has them, and their supports and rarities."""
    uses: dict[tuple[str, ...], dict[int, Phrase]] = defaultdict(dict)
    in_titles: dict[tuple[tuple[str, ...], int], float] = {}
    for column, page in enumerate(pages):
        parts = ((page.subject, 1), (page.title[:_LONGEST_TITLE], NAMING.support_of_site))
        for text, share in parts:
            for phrase in title_phrases(text):
                uses[phrase.terms].setdefault(column, phrase)
                in_titles.setdefault((phrase.terms, column), share)
    alone, together = [], []
    for terms, own in uses.items():
        # Compounds are pairs, which Japanese writes as one word.
        words = next(iter(own.values())).words
        pairs = [
            max(
                keywords.row(" ".join(terms[at : at + 2])),
                keywords.row("".join(words[at : at + 2])),
            )
            for at in range(len(terms) - 1)
        ]
        rows = [keywords.row(term) for term in terms]
        # Repeated to one length, which changes no least or most.
        alone.append((rows * MOST_WORDS)[:MOST_WORDS])
        together.append(((pairs or rows) * MOST_WORDS)[:MOST_WORDS])
    word_rows, pair_rows = np.array([alone, together], int).reshape(2, -1, MOST_WORDS)
    supports = np.maximum(
        NAMING.support_of_text * keywords.stress[pair_rows].min(axis=1),
        NAMING.support_of_words_apart * keywords.stress[word_rows].min(axis=1),
    )
    place = {terms: at for at, terms in enumerate(uses)}
    cells = [place[terms] for terms, _ in in_titles], [column for _, column in in_titles]
    supports[cells] = np.maximum(supports[cells], list(in_titles.values()))
    best = np.argsort(-supports.sum(axis=1), kind="stable")[: NAMING.phrases]
    rarities, phrases = keywords.rarity[word_rows[best]].max(axis=1), list(uses.values())
    return [phrases[at] for at in best], supports[best], np.where(rarities, rarities, 4)


def _spelling(uses: list[tuple[ReadPage, Phrase]], keywords: _Keywords) -> str:
    """The commonest form, with capitals only where the pages' text has them too."""
    votes = Counter(phrase.words for _, phrase in uses)
    words = max(votes, key=lambda form: (votes[form], written(form).islower(), form))
    # Where there is no text, a title that is not all capitalised shows which words are names.
    is_told = any(has_text(page.vector) or _SMALL_WORD.search(page.subject) for page, _ in uses)

    def in_case(word: str, term: str) -> str:
        row = keywords.row(term)
        is_ordinary = all(look_up("english", part) for part in word.lower().split("-"))
        if word.isupper():
            return word.lower() if is_ordinary and len(word) > 4 else word
        is_common = is_ordinary and ("-" in word or not is_told)
        is_common |= row >= 0 and keywords.usual_spelling(row)[0].islower()
        return word.lower() if is_common and word.istitle() else word

    return written(tuple(map(in_case, words, uses[0][1].terms)))


def _fitness(text: str, is_shared: bool, gist: Floats) -> float:
    """What a name's support and rarity are multiplied by."""
    words = max((phrase.words for phrase in title_phrases(text)), key=len, default=text.split())
    # A longer phrase says more, unless it is one title's own.
    score = NAMING.by_length[min(len(words), 3) - 1] if is_shared else NAMING.unshared
    # A word that the table lacks is a name, which may well be the subject.
    meanings = map(word_vector, words)
    fits = [
        NAMING.fit_of_unknown_word if own is None else max(float(own @ gist), 0) for own in meanings
    ]
    score *= NAMING.without_meaning + (max(fits) + sum(fits) / len(fits)) / 2
    score *= NAMING.broad if text.lower() in _BROAD_WORDS else 1
    vague = [is_vague(word) for word in words]
    return score * (NAMING.vague if all(vague) else NAMING.partly_vague if any(vague) else 1)


def _is_shared(support: Floats) -> NDArray[np.bool_]:
    """For one name, or for each row."""
    return np.asarray((support >= NAMING.bears_out).sum(axis=-1) >= min(2, support.shape[-1]))


def _labels(names: list[_Name], is_broad: bool) -> Iterator[str]:
    """Ever less good labels, without end."""
    if not names:
        yield from (f"({number})" for number in count(1))
    first = _in_full(names[0], names)

    def gain(name: _Name) -> float:
        """A second name is for the pages that the first leaves out."""
        left_out = first.support < NAMING.bears_out
        return name.score * float(name.support[left_out].sum() / name.support.sum())

    others = sorted((n for n in names if not overlap(n.text, first.text)), key=gain, reverse=True)
    seconds = [
        name
        for name in others[:1]
        if (is_broad or first.support.mean() < NAMING.enough_support)
        and gain(name) >= NAMING.least_gain_of_second * first.score
        and _is_shared(name.support)
    ]
    best = _joined(first, *seconds)
    yield best
    least = NAMING.least_score_of_kept * first.score
    yield from (_joined(name) for name in names[1:] if name.score >= least)
    yield from (_joined(first, other) for other in others)
    yield from (f"{best} ({number})" for number in count(2))


def _in_full(name: _Name, names: list[_Name]) -> _Name:
    """The longer phrase in which most pages have it: "cloud computing" for "computing"."""
    least_titles = max(2, NAMING.least_share_of_longer * np.count_nonzero(name.support == 1))
    for longer in names:
        words = longer.text.lower()
        if (
            name.text.lower() in words
            and len(words) > len(name.text) + 1
            and np.count_nonzero(longer.support == 1) >= least_titles
            and longer.support.sum() >= NAMING.least_support_of_longer * name.support.sum()
            and not any(map(is_vague, words.split()))
        ):
            return name._replace(text=longer.text)
    return name


def _joined(*names: _Name) -> str:
    texts = [name.text for name in names]
    return capitalised(("・" if JAPANESE_CHARACTER.search("".join(texts)) else " and ").join(texts))
