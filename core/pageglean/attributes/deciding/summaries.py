"""What a page's title and description say of a home or a film: `3 bed flat, 95 m²`, `Up (2009)`."""

import re
from collections.abc import Iterator

from pageglean.attributes.deciding.claims import Claim, read_as
from pageglean.attributes.deciding.surroundings import Surroundings
from pageglean.comparison.kinds import facts_named_by

# Enough to fill a gap or break a tie, and less than anything that the page shows by name.
_WEIGHT = 0.5
_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_COUNTED = re.compile(
    rf"(?<![\w.,–-])(\d\d?(?:\.5)?|{'|'.join(_NUMBER_WORDS)})[ -]?([^\W\d_]{{2,14}})", re.IGNORECASE
)
_AREA = re.compile(
    r"(?<![\w.,–-])\d[\d.,]{1,6} ?(?:m²|m2|㎡|mq|sq\.? ?ft|sqm)(?! (?:lot|plot))", re.I
)
_YEAR = re.compile(r"\((?:TV [\w ]{0,12})?((?:19|20)\d\d)(?:[–-][\d ]{0,4})?\)")


def claims_in_summary(around: Surroundings, kind: str) -> Iterator[Claim]:
    stated: dict[str, set[str]] = {}
    if kind == "real-estate":
        for number, noun in _COUNTED.findall(f"{around.titles} {around.description}"):
            word = number.lower()
            digits = str(_NUMBER_WORDS.index(word) + 1) if word in _NUMBER_WORDS else number
            for fact in {"Bedrooms", "Bathrooms"}.intersection(facts_named_by(noun)):
                stated.setdefault(fact, set()).add(digits)
        stated["Floor area"] = set(_AREA.findall(around.titles))
    elif kind == "movie":
        stated["Release date"] = set(_YEAR.findall(around.titles))
    for fact, texts in stated.items():
        if len(texts) == 1 and (quantity := read_as(fact, text := texts.pop())):
            yield Claim(fact, text, quantity, _WEIGHT)
