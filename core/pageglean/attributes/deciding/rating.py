"""The rating of the thing that a page is about, and not that of one review or a neighbour."""

import re
from collections.abc import Iterator, Sequence

from pageglean.attributes.deciding.claims import MARKED_UP, NAMED, Claim, choose, read_as
from pageglean.attributes.deciding.surroundings import Surroundings
from pageglean.comparison.ratings import STATED_RATING
from pageglean.page.blocks_hints import Hint

_SCORE = re.compile(r"\d(?<![\w.,/$£€].)\d?[.,]\d\d?(?![\d%/]|[.,]\d)")
_NAMES_A_RATING = re.compile("rating|stars?(?![a-z])|score|average", re.IGNORECASE)
_VOTES_FOLLOW = re.compile(
    r"[\s(|·•★☆]{0,12}(?:from |based on )?\(?\d[\d,.]*[kK]?\)?\s{0,3}"
    r"(?:reviews?|ratings?|votes?|avis|bewertungen|件|人评价|人評價)",
    re.IGNORECASE,
)
_DESCRIBING = ("aria-label", "title", "alt")
_LINES_BEFORE, _LINES_AFTER, _LONGEST_REACH = 12, 40, 4000
_LINES_TO_HALVE = 30
_LONGEST_LINE = 120
# `5 stars` is more often a filter, a bar of a chart or one reviewer's than an average.
_WHOLE_NUMBER = 0.45
_ELSEWHERE = (Hint.NAMED_OTHERS | Hint.NAVIGATION | Hint.FOOTER | Hint.ASIDE).value


def settle_rating(around: Surroundings, labelled: Sequence[Claim], marked_up: str) -> Claim | None:
    """What is shown wins, unless it is only the markup's rating with fewer digits."""
    shown = [*labelled, *_in_text(around), *_in_pictures(around)]
    quantity = read_as("Rating", marked_up)
    if quantity is None:
        return choose(shown)
    markup = Claim("Rating", marked_up, quantity, MARKED_UP)
    same = [claim for claim in shown if claim.value and claim.quantity.number == quantity.number]
    if same:
        best = min(same, key=lambda claim: (not claim.reading, -claim.weight))
        # A bare 4.5 out of ten would be taken as out of five.
        return best if best.quantity.unit == quantity.unit else markup
    if any(_is_rounded(claim, quantity.number) for claim in shown):
        return markup
    return choose([*(claim for claim in shown if claim.value), markup])


def _is_rounded(claim: Claim, exact: float) -> bool:
    number = claim.quantity.number
    return abs(number - exact) < (0.1 if claim.value and number % 1 else 0.5)


def _in_text(around: Surroundings) -> Iterator[Claim]:
    start, end = around.reach(_LINES_BEFORE, _LINES_AFTER, _LONGEST_REACH)
    stated = list(STATED_RATING.finditer(around.text, start, end))
    bare = (
        match
        for match in _SCORE.finditer(around.text, start, end)
        if not any(other.start() <= match.start() < other.end() for other in stated)
        and _is_said_to_be_a_rating(around, match)
    )
    for match in (*stated, *bare):
        block = around.block_at(match.start())
        first, last = around.line_around(block)
        text = around.shown(*match.span())
        if last - first <= _LONGEST_LINE and (quantity := read_as("Rating", text)):
            # `1/5` counts photographs, and `1/10` is a date.
            is_whole = not re.search(r"\d[.,]\d", text)
            if not is_whole or _is_said_to_be_a_rating(around, match):
                weight = _weight(around, block) * (_WHOLE_NUMBER if is_whole else 1)
                yield Claim("Rating", text, quantity, weight, match.span())


def _is_said_to_be_a_rating(around: Surroundings, match: re.Match[str]) -> bool:
    blocks, block = around.blocks, around.block_at(match.start())
    if _VOTES_FOLLOW.match(around.text, match.end()):
        return True
    if len(blocks.texts[block]) > len(match[0]) + 2:
        return False
    return _NAMES_A_RATING.search(around.names_around(block)) is not None


def _in_pictures(around: Surroundings) -> Iterator[Claim]:
    """Drawn stars say in an attribute what they show."""
    blocks = around.blocks
    start, end = around.reach(_LINES_BEFORE // 2, _LINES_AFTER // 2, _LONGEST_REACH)
    first, last = (blocks.node.item(around.block_at(at)) for at in (start, end))
    for index, node in enumerate(blocks.tree.nodes[first:last], first):
        if not node.attributes or node.attributes.keys().isdisjoint(_DESCRIBING):
            continue
        match = STATED_RATING.search(" ".join(map(node.get, _DESCRIBING)))
        if match and (quantity := read_as("Rating", match[0])):
            is_average = quantity.number % 1 or (match["best"] and quantity.number > 3)
            weight = _weight(around, min(blocks.first_in.item(index), len(blocks) - 1))
            if is_average and node.tag not in ("input", "label"):
                yield Claim(
                    "Rating", match[0], quantity, weight * (1 if quantity.number % 1 else 0.6)
                )


def _weight(around: Surroundings, block: int) -> float:
    if around.own_hints(block) & _ELSEWHERE or around.is_under_others(block):
        return 0
    return NAMED / (1 + abs(around.lines_from_headline(block)) / _LINES_TO_HALVE)
