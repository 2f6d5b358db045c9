"""What a page leaves unsaid about its numbers: its decimal mark, and whose dollar it means."""

import re
from collections.abc import Iterable
from typing import NamedTuple

_DOLLARS = {
    "ca": "CAD",
    "au": "AUD",
    "nz": "NZD",
    "sg": "SGD",
    "hk": "HKD",
    "tw": "TWD",
    "mx": "MXN",
    "ar": "ARS",
    "cl": "CLP",
}
_COMMA_COUNTRIES = (
    "ar at be bg br cl cz de dk ee es fi fr gr hr hu id it lt lv nl no pl pt ro ru se si sk tr ua"
)
_DECIMAL_COMMA = re.compile(
    r"(?<![\d,])\d+,\d\d? ?(?:€|EUR|kg|[cm]?m\b|GHz|Zoll)|€ ?\d+,\d\d\b|\d\.\d{3},\d"
)
_DOLLAR_CODES = "|".join(("USD", *_DOLLARS.values()))
_DOLLAR_CODE = re.compile(rf"\b(?:{_DOLLAR_CODES})\b")
_PRICED_DOLLAR = re.compile(rf"\d ?({_DOLLAR_CODES})\b")


class Customs(NamedTuple):
    decimal_comma: bool = False
    """If so, `1,299` and `1.299` both stay text: such pages quote English figures too."""
    dollar: str = "USD"
    yen: str = "JPY"


def customs_of(site: str, values: Iterable[str]) -> Customs:
    country = site.rpartition(".")[2]
    text = "\n".join(values)
    return Customs(
        country in _COMMA_COUNTRIES.split() or bool(_DECIMAL_COMMA.search(text)),
        _sole(_PRICED_DOLLAR.findall(text)) or _DOLLARS.get(country, "USD"),
        "CNY" if country == "cn" else "JPY",
    )


def under_label(customs: Customs, attribute: str) -> Customs:
    """`Price (CAD)` says whose dollar this one value is in."""
    dollar = _sole(_DOLLAR_CODE.findall(attribute))
    return customs._replace(dollar=dollar) if dollar else customs


def _sole(codes: list[str]) -> str:
    return codes[0] if len(set(codes)) == 1 else ""
