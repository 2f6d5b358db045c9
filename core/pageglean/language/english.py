"""English words: stop words dropped, and nouns found by Brill's lexicon and a few rules."""

import re
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from pageglean.language.lexicon import look_up
from pageglean.language.word import Word, word_set

STOP_WORDS = word_set(
    """a about above across after again against ago all almost along already also although always
    am among an and another any anyone anything are around as at away back be because been before
    being below between both but by can cannot could did do does doing done down during each eg
    either else enough etc even ever every everyone everything few for from further get gets
    getting got had has have having he her here hers herself him himself his how however i ie if in
    including into is it its itself just least less let lot lots made make makes many may maybe me
    might more most mr mrs ms much must my myself near neither never next no none nor not nothing
    now of off often on once one ones only onto or other others our ours out over own per perhaps
    please quite rather really said same say says several shall she should since so some someone
    something still such than that the their theirs them themselves then there these they thing
    things this those though three through thus to too toward towards two under until up upon us
    very via vs was way ways we well were what when where whether which while who whom whose why
    will with within without would yes yet you your yours yourself
    go goes going gone went use uses used using like new take takes took taken see seen come comes
    came know known want wants need needs
    com www http https html php org jan feb apr jun jul aug sep sept oct nov dec pm
    kb mb gb tb hz khz mhz ghz mm cm km mg kg ml oz lb lbs mah wh kw kwh mp px tsp tbsp"""
)
_BEFORE_NOUN = word_set("a an the my your his its our their")
_BEFORE_VERB = word_set(
    "to can could may might must shall should will would i we you they not please"
)
_NOT_A_NOUN = ("ly", "ed", "ing", "able", "ous", "ive", "ful", "less", "al")
# A word, with the marks of C++, C#, Node.js, GF1.5 and "don't", or any other single mark.
_TOKEN = re.compile(r"[^\W_]+(?:['’][^\W_]+|\.js\b|(?<=\d)[.,]\d+|\+\+|(?<=\b[CF])#)?|[^\w\s-]")
_QUANTITY = re.compile(r"[\d.,]+(?:st|nd|rd|th|s|[ap]m|bn|[kmc]?[mg]?|[kmgt]b)")
_MODEL_NUMBER = re.compile(r"(?!19\d\d|20[0-3]\d)\d{1,4}")
_SENTENCE_MARKS = frozenset('.!?:"“')
_LONGEST_WORD = 30


class _Entry(NamedTuple):
    lower: str
    kind: str
    """A kind in the English table, or "stop" or "number"."""
    is_capitalised: bool = False
    noun: Word | None = None
    other: Word | None = None


def english_words(text: str) -> list[Word]:
    """The words that may carry a topic, and after each pair of nouns their compound."""
    words = []
    before = "."
    modifier: Word | None = None
    entries = chain.from_iterable(map(_entries, text.split()))
    for lower, kind, is_capitalised, noun, other in entries:
        if noun is None or other is None:
            if kind == "number" and modifier and not modifier.spelling.islower():
                words.append(compound(modifier, Word(lower, lower)))
            modifier = None
        elif (
            kind == "noun"
            or (is_capitalised and before not in _SENTENCE_MARKS)
            or (kind == "noun-or-verb" and before not in _BEFORE_VERB)
            or (kind == "verb-or-noun" and before in _BEFORE_NOUN)
        ):
            words.append(noun)
            if modifier:
                words.append(compound(modifier, noun))
            modifier = noun
        else:
            words.append(other)
            modifier = other if kind == "adjective" else None
        before = lower
    return words


def compound(first: Word, second: Word, joint: str = " ") -> Word:
    return Word(f"{first.term} {second.term}", first.spelling + joint + second.spelling, True, True)


def english_noun(token: str) -> Word | None:
    """One token taken as a noun, as Latin-script terms are on a Japanese page."""
    return _entry(token).noun


@lru_cache(maxsize=12_000)
def _entries(run: str) -> tuple[_Entry, ...]:
    """Splitting at spaces and remembering each run is twice as fast as a pattern over the text."""
    return tuple(map(_entry, _TOKEN.findall(run)))


@lru_cache(maxsize=6000)
def _entry(token: str) -> _Entry:
    token = token.replace("’", "'").removesuffix("'s")
    lower = token.lower()
    if token.isdigit() and _MODEL_NUMBER.fullmatch(token):
        return _Entry(lower, "number")
    is_stop_word = lower in STOP_WORDS and token not in ("US", "IT", "WHO")
    is_contraction = lower.endswith(("n't", "'re", "'ve", "'ll", "'d", "'m"))
    if is_stop_word or is_contraction or not 1 < len(token) <= _LONGEST_WORD:
        return _Entry(lower, "stop")
    if not token[0].isalpha() and (_QUANTITY.fullmatch(lower) or not any(map(str.isalpha, token))):
        return _Entry(lower, "stop")
    kind, base = ("noun", lower) if token.isupper() and len(token) < 5 else _kind_and_base(token)
    term = look_up("concepts", base) or base
    noun, other = Word(term, token), Word(term, token, is_noun=False)
    return _Entry(lower, kind, token != lower, noun, other)


def _kind_and_base(token: str) -> tuple[str, str]:
    lower = token.lower()
    if row := look_up("english", lower):
        kind, _, base = row.partition(" ")
        return kind, base or lower
    if token == lower and lower.endswith(_NOT_A_NOUN):
        return "other", lower
    if (
        len(lower) > 3
        and lower.endswith("s")
        and not lower.endswith(("ss", "us", "is", "os", ".js"))
    ):
        singulars = (re.sub("ies$", "y", lower), re.sub("(?<=[xhs])es$", "", lower))
        known = (form for form in singulars if form != lower and look_up("english", form))
        return "noun", next(known, lower[:-1])
    return "noun", lower
