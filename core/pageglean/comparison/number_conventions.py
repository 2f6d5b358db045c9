"""What a page leaves unsaid about its numbers: its decimal mark, and whose dollar it means."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from pageglean.comparison.currencies import ALSO_WORDS, CODES, OF_COUNTRY

_COMMA_COUNTRIES = (
    "ar at be bg br cl cz de dk ee es fi fr gr hr hu id it lt lv nl no pl pt ro ru se si sk tr ua"
    " uy vn"
)
_DECIMAL_COMMA = re.compile(
    r"(?<![\d,])\d+,\d\d? ?(?:€|EUR|kg|[cm]?m\b|GHz|Zoll)|€ ?\d+,\d\d\b|\d\.\d{3},\d"
)
_CODE = re.compile(r"\b[A-Z]{3}\b")
# After an amount, or by itself as the value of `Currency`.
_STATED_CODE = re.compile(r"(?:\d ?|^)([A-Z]{3})(?:$|(?<=[\d ]...)\b)", re.MULTILINE)


class NumberConventions(NamedTuple):
    decimal_comma: bool = False
    """If so, `1,299 kg` and `1.299 kg` both stay text: such pages quote English figures too."""
    currencies: tuple[str, ...] = ()
    """What a shared sign such as `$` or `kr` may stand for, likeliest first."""


def conventions_of_page(site: str, values: Iterable[str]) -> NumberConventions:
    country = site.rpartition(".")[2]
    text = "\n".join(values)
    return NumberConventions(
        country in _COMMA_COUNTRIES.split() or bool(_DECIMAL_COMMA.search(text)),
        (_sole_code(_STATED_CODE.findall(text)), OF_COUNTRY.get(country, "")),
    )


def with_currency_of_label(conventions: NumberConventions, attribute: str) -> NumberConventions:
    """`Price (CAD)` says whose dollar this one value is in."""
    code = _sole_code(_CODE.findall(attribute))
    return conventions._replace(currencies=(code, *conventions.currencies)) if code else conventions


def _sole_code(words: list[str]) -> str:
    codes = {word for word in words if word in CODES and (word == "COP" or word not in ALSO_WORDS)}
    return codes.pop() if len(codes) == 1 else ""
