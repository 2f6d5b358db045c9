"""Numbers that a word beside them names: `4 beds`, `Serves 6`, and on a house `1,850 sq ft`."""

import re
from collections.abc import Collection, Iterator
from functools import cache

from pageglean.attributes.deciding.claims import BARE, LABELLED, NAMED, Claim, read_as
from pageglean.attributes.deciding.surroundings import Surroundings
from pageglean.comparison.dates import MONTH_NAMES
from pageglean.comparison.kinds import facts_labelled, facts_named_by, measure_of
from pageglean.comparison.labels import meanings_of
from pageglean.comparison.units import spellings_of
from pageglean.page.blocks_separators import NEW_LINE

# For each kind of thing, the fact that a unit names by itself.
_NAMED_BY_UNIT = {
    "real-estate": "Floor area",
    "movie": "Running time",
    "recipe": "Total time",
}
_NUMBER = r"\d+(?:[.,]\d+)*(?: ?[½¼¾])?"
_GAP = r"\s{0,3}"
_RANGE = rf"{_NUMBER}(?:{_GAP}(?:[-–—~〜～]|to){_GAP}{_NUMBER})?"
_FIRST_DIGIT = re.compile(r"\d(?<![\d.,$£€¥#A-Za-z].)")
_COUNT = re.compile(_RANGE)
_DATE = re.compile(
    r"\d{4}(?:\s?[-/.年]\s?\d\d?(?!\d)(?:\s?[-/.月]\s?\d\d?(?!\d))?\s?[月日]?|年)?(?!\d)"
    r"|\d\d?(?:st|nd|rd|th|\.)?(?: de| of)?(?: [^\W\d]{3,10}\.?)?(?:,| de)? \d{4}(?!\d)"
)
_NOUN = re.compile(r"(?:\s{0,3}|-)([^\W\d_]{1,14})(?:[ '’]([^\W\d_]{1,14}))?(?: ([^\W\d_]{1,14}))?")
_WORD = re.compile(r"[^\W\d_]+")
_ANOTHER = re.compile(
    r"\b(?:lote?|plot|land|garden|terr\w+|parcela|grund\w+|balc\w+|read|ago|walk)\b", re.IGNORECASE
)
_ROOM_CLASS = re.compile(
    r"(?<![a-z])(?:(?P<Bedrooms>bed)|(?P<Bathrooms>bath))(?:room)?s?(?![a-z])", re.IGNORECASE
)
_BREAK = re.compile(r"[\x1e\x1f|•·,;/【\[\d]|\. | [-–—] ")
_AFTER_LABEL = " \t\r\n\xa0\u3000\x1e\x1f:：=】]約~-–—"
_HEDGE = re.compile(r"\s(?:about|approx\.?|approximately|around|ca\.|circa|env\.|on|is|of)$", re.I)
_ORDINAL = re.compile(r"\b(?:page|p|pp|no|top|under|over|up to|min|max|from|than)\.?$", re.I)
_YEAR = re.compile(
    r"[(（]((?:19|20)\d\d)[)）]|(?<=[\x1e\x1f])\s?((?:19|20)\d\d)(?:–\d{0,4})?\s?(?=[\x1e\x1f·•|])"
)
_WHOLE_DATE = rf"((?:[A-Z][a-z]{{2,8}}\.? (?=\d\d?, ))?(?:{_DATE.pattern}))"
_OPENING_DATE = re.compile(rf"\x1e{_WHOLE_DATE}")
_CLOSING_DATE = re.compile(rf"[(（,©] ?{_WHOLE_DATE}[)）.]?$")
_LONGEST_LINE = 160
_LONGEST_LABEL = 40
_MOST_WORDS = 4
_MOST_NUMBERS = 1500
_LINES_FOR_BARE = 15
_LINES_TO_HALVE = 60


def find_mentions(
    around: Surroundings, reach: tuple[int, int], kind: str, facts: Collection[str]
) -> Iterator[Claim]:
    """Read in page order, so that in `5 beds 3 baths` the word `beds` is not the label of 3."""
    text, done = around.text, reach[0]
    for _, digit in zip(range(_MOST_NUMBERS), _FIRST_DIGIT.finditer(text, *reach), strict=False):
        if digit.start() < done:
            continue
        block = around.block_at(digit.start())
        start, end = around.line_around(block)
        if end - start > _LONGEST_LINE and len(around.blocks.texts[block]) > _LONGEST_LINE // 2:
            continue
        claim = (
            _before_noun(around, digit.start(), facts, is_apart=False)
            or _after_label(around, digit.start(), done, kind, facts)
            or _before_noun(around, digit.start(), facts, is_apart=True)
            or _with_unit(around, digit.start(), done, kind, facts)
            or _beside_icon(around, block, facts)
        )
        if claim and claim.value:
            done = claim.value[1]
            claim.weight *= around.trust(block)
            if not claim.label and kind != "recipe" and claim.fact != "Running time":
                claim.weight /= 1 + abs(around.lines_from_headline(block)) / _LINES_TO_HALVE
            yield claim


def date_beside_headline(around: Surroundings) -> Iterator[Claim]:
    """A film is known as `Inception (2010)`, or has its date just under its name."""
    start, end = around.reach(0, 4, 400)
    if year := _YEAR.search(around.text, start, end + 2):
        yield from _claim(around, "Release date", year.span(year.lastindex or 0), LABELLED + 0.3)
    elif date := _OPENING_DATE.search(around.text, start, end):
        yield from _claim(around, "Release date", date.span(1), BARE)


def date_after_publisher(around: Surroundings, value: tuple[int, int]) -> Iterator[Claim]:
    """Shops and libraries write `Fenwick (May 26, 1989)` and `Fenwick, London, 1989`."""
    if date := _CLOSING_DATE.search(around.text, *value):
        yield from _claim(around, "Release date", date.span(1), BARE)


def _before_noun(
    around: Surroundings, start: int, facts: Collection[str], is_apart: bool
) -> Claim | None:
    text = around.text
    number = _COUNT.match(text, start)
    noun = number and _NOUN.match(text, number.end())
    if not number or not noun or (NEW_LINE in text[number.end() : noun.start(1)]) != is_apart:
        return None
    if _ORDINAL.search(text[max(start - 8, 0) : start].rstrip()):
        return None
    for words in range(noun.lastindex or 0, 0, -1):
        end = noun.end(words)
        # `Bedrooms:` is the label of what follows it.
        is_label = text[end : end + 3].lstrip().startswith((":", "："))
        # `483 p.` counts pages, and `60p` frames.
        is_unit = end - noun.start(1) == 1 and text[end - 1].isascii() and text[end] != "."
        for fact in facts_named_by(text[noun.start(1) : end]) if not (is_label or is_unit) else ():
            if fact in facts:
                return next(_claim(around, fact, (start, end), NAMED), None)
    return None


def _after_label(
    around: Surroundings, start: int, earliest: int, kind: str, facts: Collection[str]
) -> Claim | None:
    text = around.text
    begins = max(start - _LONGEST_LABEL, earliest)
    before = text[begins:start]
    if (last := before.split()[-1:]) and last[0].lower().rstrip(".") in MONTH_NAMES:
        before = before[: before.rindex(last[0])]
    words = _HEDGE.sub("", before.rstrip(_AFTER_LABEL)).rstrip(_AFTER_LABEL)
    label = _BREAK.split(words)[-1].strip()
    # Japanese has no space between a station's name and the word for walking.
    label = "徒歩" if label.endswith("徒歩") else label
    if not label or before.count(NEW_LINE, len(words)) > 1 or _ORDINAL.fullmatch(label):
        return None
    if label.count(" ") >= _MOST_WORDS:
        return None
    own_line = text[max(begins + len(words) - _LONGEST_LABEL, 0) : begins + len(words)]
    if NEW_LINE in before[len(words) :] and re.search(r"\d[^\x1e]*$", own_line):
        # The words follow a number in the line above, and are that number's.
        return None
    labelled = facts_labelled(label, kind)
    if (
        labelled
        and NEW_LINE in before[len(words) :]
        and _is_a_caption(around, begins + len(words) - 1)
    ):
        return None
    for fact, sureness in labelled:
        measure = measure_of(fact)
        if fact in facts and (value := _pattern_of(measure).match(text, start)):
            if measure == "count" and re.match(
                r"[%/:°]|\s?(?:cups?|g|oz)\b", text[value.end() :][:6]
            ):
                return None
            stretch = begins + len(before), value.end()
            for claim in _claim(around, fact, stretch, NAMED * sureness, label):
                claim.label = begins + len(words) - len(label), begins + len(words)
                return claim
    return None


def _is_a_caption(around: Surroundings, position: int) -> bool:
    """Whether the words there stand below a number, in an element that only the two share."""
    block = around.block_at(position)
    has_number_above = block > 0 and any(map(str.isdigit, around.blocks.texts[block - 1]))
    return has_number_above and around.closes_with_previous(block)


def _beside_icon(around: Surroundings, block: int, facts: Collection[str]) -> Claim | None:
    """A picture of a bed says nothing to us, but its element's name may."""
    if "Bedrooms" not in facts or len(around.blocks.texts[block]) > 3:
        return None
    named = {match.lastgroup or "" for match in _ROOM_CLASS.finditer(around.names_around(block))}
    value = around.extent(block, block + 1)
    return next(_claim(around, named.pop(), value, BARE), None) if len(named) == 1 else None


def _with_unit(
    around: Surroundings, start: int, earliest: int, kind: str, facts: Collection[str]
) -> Claim | None:
    text, block = around.text, around.block_at(start)
    if "Calories" in facts and (value := _measured("energy").match(text, start)):
        is_daily = re.match(r"[^\x1e]{0,12}(?:day|diet)", text[value.end() :][:20])
        return None if is_daily else next(_claim(around, "Calories", value.span(), BARE), None)
    for fact in ("Battery life", "Floor area"):
        # `30 hours of battery life`, `185 m² living space`
        value = _measured(measure_of(fact)).match(text, start) if fact in facts else None
        if value and fact in _facts_following(around, value.end(), kind):
            return next(_claim(around, fact, value.span(), NAMED), None)
    fact = _NAMED_BY_UNIT.get(kind, "")
    value = _measured(measure_of(fact)).match(text, start) if fact in facts else None
    if not value:
        return None
    following = _following(around, value.end())
    leading = _BREAK.split(text[max(start - _LONGEST_LABEL, earliest) : start])[-1]
    is_titled = fact == "Floor area" and around.lines_from_headline(block) == 0
    has_words_before = any(map(str.isalpha, leading)) and not is_titled
    # `500 m² of land` and `Rest 10 min` are other facts.
    if has_words_before or _ANOTHER.search(following) or _is_another(following, fact, kind):
        return None
    near = text[max(start - _LONGEST_LABEL, 0) : value.end() + _LONGEST_LABEL]
    if fact == "Floor area" and any(map(facts_named_by, _WORD.findall(near))):
        # It is one of a row of figures: `3 beds · 2 baths · 95 m²`.
        return next(_claim(around, fact, value.span(), NAMED), None)
    if abs(around.lines_from_headline(block)) > _LINES_FOR_BARE and fact != "Running time":
        return None
    return next(_claim(around, fact, value.span(), BARE), None)


def _following(around: Surroundings, end: int) -> str:
    text = around.text
    end += text.startswith(NEW_LINE, end) and _is_a_caption(around, end + 1)
    words = _BREAK.split(text[end : end + _LONGEST_LABEL].lstrip(" \x1f"))[0]
    return words.strip(" .").removeprefix("of ")


def _facts_following(around: Surroundings, end: int, kind: str) -> list[str]:
    words = _following(around, end).split()
    labels = (" ".join(words[:length]) for length in range(1, min(len(words), 3) + 1))
    return [fact for label in labels for fact, _ in facts_labelled(label, kind)]


def _is_another(words: str, fact: str, kind: str) -> bool:
    meant = meanings_of(words)
    return any(meaning.kind == measure_of(fact) for meaning in meant) and not any(
        name == fact for name, _ in facts_labelled(words, kind)
    )


def _claim(
    around: Surroundings, fact: str, value: tuple[int, int], weight: float, label: str = ""
) -> Iterator[Claim]:
    text = around.shown(*value)
    if quantity := read_as(fact, text, label):
        yield Claim(fact, text, quantity, weight, value)


def _pattern_of(measure: str) -> re.Pattern[str]:
    if measure in ("count", "date"):
        return _COUNT if measure == "count" else _DATE
    return re.compile(f"{_measured(measure).pattern}|{_RANGE}", re.IGNORECASE)


@cache
def _measured(measure: str) -> re.Pattern[str]:
    """An amount in up to three parts, as `1 h 30 min`."""
    spellings = [*spellings_of(measure), *{"time": ["m"], "area": ["㎡"]}.get(measure, [])]
    unit = rf"(?:{'|'.join(map(re.escape, spellings))})(?![A-Za-z])"
    further = rf"(?:\.?,?{_GAP}(?:and )?{_NUMBER}{_GAP}{unit}){{0,2}}"
    further = further if measure in ("time", "mass") else ""
    return re.compile(rf"{_RANGE}(?:-|{_GAP}){unit}{further}", re.IGNORECASE)
