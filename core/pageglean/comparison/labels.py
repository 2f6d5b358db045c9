"""What an attribute's label says: its meaning, if that is known, and how to read its values."""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from pageglean.comparison.numerals import tidy
from pageglean.comparison.qualifiers import BOUNDS, read_wording
from pageglean.comparison.quantities import SCALE_WORDS, TEXT, Hint, noun_key, read_quantity
from pageglean.comparison.ratings import RATING
from pageglean.comparison.units import unit_named

_LONGEST_LABEL = 100
_BRACKETED = re.compile(r"(?<=\S) ?[(\[]([^()\[\]]*)[)\]]|, (\S{1,4})$")
_FOOTNOTE = re.compile(r"\(e?s\)|[※*]\d*|\[\d+\]|\(注\d*\)")
_WORD = re.compile(r"[^\W_]+(?:\.[0-9]+)?|[%&+]|(?<![^\W_])-(?=[0-9])")
_NUMBER_SIGN = re.compile(r"\bno\b\.?(?= of)|(?<=[a-z] )no\b|#")
_RESPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?<=[a-z]{3})our(?=s?\b|ite)", "or"),
        (r"(?<=[a-z][tb])re(?=s?\b)", "er"),
        (r"(?<=[a-z]{3})is(?=ation|e[dr]?\b)", "iz"),
        (r"\blicence", "license"),
        (r"^max$", "maximum"),
        (r"^&$", "and"),
        (r"(?<=[a-z]{2})ies\b", "y"),
        # A recipe's `Serving` is the size of one.
        (r"(?<=[a-z]{2}[^\W\dsui])(?<!serving)s\b", ""),
        (r"(?<=[ァ-ヺ]{3})ー(?![ァ-ヺ])", ""),
        # 事業の内容 is 事業内容.
        (r"(?<=[一-鿿ァ-ー])の(?=[一-鿿ァ-ー])", ""),
    )
]
_MAY_CHANGE = re.compile("s$|our|re$|is|licence|max|&|ー|の")
_NAMES_A_CODE = (
    r"\b(?:ids?|code|zip|isbn\w*|issn|asin|oclc|cid|sku|upc|ean|gtin\w*|mpn|ref|reference|version|model"
    r"|phone|tel|fax|address|name|title|series|serial|part|cas|registration|license)\b(?! of)"
    r"|(?<!^)\bnumber$|^(?:number|no)$|番号|コード|型番|品番|住所|所在地|電話|バージョン|名称|.名$"
)
_NAMES_A_DATE = (
    r"(?<!per )\b(?:date|year|opened|built|introduced|launched|completed|incorporated|since)$"
    r"|^(?:date|year) (?!.*experience)|年月日?$|[^間休]日$|[^学周]年$"
)
# The first that matches a label's words says what kind of value to expect.
_KINDS = [
    (kind, re.compile(pattern))
    for kind, pattern in (
        ("time", r"[日年]数$"),
        ("frequency", r"周波数$|\bfrequency$"),
        ("count", r"^number of |\b(?:count|quantity|qty)$|数$"),
        (TEXT, _NAMES_A_CODE),
        ("date", _NAMES_A_DATE),
        ("mass", r"\bweight\b|重量|質量"),
        (
            "length",
            r"\b(?:height|width|depth|length|distance|diameter|size)\b|[幅径]|[長高]さ|全長",
        ),
        ("money", r"\b(?:price|cost|fee|tuition|salary)$|価格|料金|金額"),
        ("time", r"\b(?:time|duration|warranty|life)$|時間$|期間$"),
    )
]
_SCALE_OF_RATING = re.compile(r"(?:out of |/ ?)?(5|10|20|100)(?:点満点)?")
_SCALED_CURRENCY = re.compile(r"(?:in )?(\W|[A-Z]{3}) ?(?:in )?(thousand|million|billion)s?")


class Meaning(NamedTuple):
    name: str
    kind: str
    unit: str
    """What a bare number is in, as for `Age: 34`."""
    nouns: frozenset[str]
    """The words that give a count this meaning when they follow it, as in `4 beds`."""


class Label(NamedTuple):
    key: str
    """What spellings of one label share. Units and qualifiers are not part of it."""
    hint: Hint
    meaning: Meaning | None
    possible: tuple[Meaning, ...]
    """Meanings that hold only for a value of their kind, as for `Battery: 12 hours`."""

    @property
    def name(self) -> str:
        return self.meaning.name if self.meaning else self.key


@lru_cache(maxsize=2048)
def read_label(attribute: str) -> Label:
    text = _FOOTNOTE.sub("", tidy(attribute[:_LONGEST_LABEL])).strip(" :")
    unit, qualifiers = "", read_wording(text).qualifiers - BOUNDS
    for bracketed in list(_BRACKETED.finditer(text)):
        inside = (bracketed[1] or bracketed[2] or "").strip()
        rest = text.replace(bracketed[0], " ")
        if spelled := _unit_in(inside, _meanings()[0].get("".join(_words(rest)))):
            text, unit = rest, spelled
        elif not read_wording(inside).words and not re.search("max|min|最[大小]", inside.lower()):
            text = rest
    words = _words(text)
    # In `2,517 sqft`, set as a number and its caption, the label is the unit.
    if (whole := unit_named(text.rstrip("."))) and whole.kind == "area":
        unit = text
    key = "".join(words) or text
    sure, possible = _meanings()
    meaning = sure.get(key)
    kind = meaning.kind if meaning else _kind_named(" ".join(words))
    if not unit and SCALE_WORDS.search(text):
        kind = TEXT
    hint = Hint(kind, unit, qualifiers, words=words)
    return Label(key, hint_for(meaning, hint, kind), meaning, possible.get(key, ()))


def hint_for(meaning: Meaning | None, hint: Hint, kind: str = "") -> Hint:
    """A label's hint, were it to have this meaning."""
    if meaning is None:
        return hint
    return hint._replace(kind=kind or meaning.kind, implied_unit=meaning.unit, nouns=meaning.nouns)


def meanings_of(words: str) -> tuple[Meaning, ...]:
    """What a few words of running text might mean as a label. Cheaper than `read_label`."""
    sure, possible = _meanings()
    key = "".join(_words(words))
    return (sure[key],) if key in sure else possible.get(key, ())


def keys_meaning(name: str) -> list[str]:
    """The keys of every listed label that has this meaning."""
    return [key for key, meaning in _meanings()[0].items() if meaning.name == name]


def _words(text: str) -> tuple[str, ...]:
    return tuple(map(_respelled, _WORD.findall(_NUMBER_SIGN.sub(" number ", text.casefold()))))


def _respelled(word: str) -> str:
    """American, singular, and without the long vowel that Japanese loanwords may end in."""
    if _MAY_CHANGE.search(word):
        for pattern, replacement in _RESPELLINGS:
            word = pattern.sub(replacement, word)
    return word


def _unit_in(inside: str, meaning: Meaning | None) -> str:
    """What to write after a bare number under this label, or nothing if it names no unit."""
    if meaning and meaning.kind == RATING:
        scale = _SCALE_OF_RATING.fullmatch(inside)
        return f"/{scale[1]}" if scale else ""
    if money := _SCALED_CURRENCY.fullmatch(inside):
        return f"{money[2]} {money[1]}"
    unit = re.sub(r"^(?:in |単位:? ?)", "", inside)
    quantity = read_quantity(f"1 {unit}", Hint(meaning.kind if meaning else ""))
    if not quantity or quantity.words or (not read_wording(unit).words and unit not in "%$€£¥"):
        return ""
    # The V of `Magnitude (V)` is no volt.
    is_letter = len(unit) == 1 and unit.isascii() and unit.isalpha() and unit not in "gmW"
    return "" if is_letter or unit[:1].isdigit() else unit


def _kind_named(words: str) -> str:
    return next((kind for kind, pattern in _KINDS if pattern.search(words)), "")


@cache
def _meanings() -> tuple[dict[str, Meaning], dict[str, tuple[Meaning, ...]]]:
    sure: dict[str, Meaning] = {}
    possible: dict[str, tuple[Meaning, ...]] = {}
    text = Path(__file__).with_name("meanings.txt").read_text(encoding="utf-8")
    for line in text.replace(",\n    ", ", ").splitlines():
        if line and not line.startswith("#"):
            name, kind, labels = (part.strip() for part in line.split("|"))
            kind, _, unit = kind.partition(" ")
            listed = (name, *labels.split(", "))
            nouns = frozenset(noun_key(label) for label in listed if "#" in label[:2])
            meaning = Meaning("".join(_words(name)), kind, unit, nouns)
            for label in listed:
                key = "".join(_words(label.lstrip("?#")))
                if label.startswith("?"):
                    possible[key] = (*possible.get(key, ()), meaning)
                else:
                    sure[key] = meaning
    return sure, possible
