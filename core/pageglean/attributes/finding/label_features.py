"""The evidence that a block is a label, for the first pass and for the second."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pageglean.attributes.finding.forest import Features, Reals
from pageglean.attributes.finding.page import (
    FURTHEST_PRICE,
    Groups,
    Page,
    numbered,
    range_sums,
    since,
)
from pageglean.attributes.finding.wording import WORDINGS
from pageglean.page.blocks_tree import Ints

_OF_THE_SECOND = ("size", "first kind", "last kind", "repeats", "in link", "closer to next")
_OF_THE_PREVIOUS = (*_OF_THE_SECOND, "digits", "after colon", "after line", "count", "measure")
_OF_THE_NEXT = (
    *_OF_THE_PREVIOUS,
    *WORDINGS,
    "words",
    "capitals",
    "stops",
    "commas",
    "currency",
    "size left in line",
    "climb before",
    "in bold",
    "in heading",
    "in control",
    "in definition",
    "in header cell",
    "in list item",
    "in paragraph",
    "near named value",
    "field after",
)
_AROUND = ("in link", "after colon", "prose", "digits", "currency", "field after", "date")
_IN_VALUES = ("in link", "in control", "digits", "image after", "prose")
_WORDS_OF_NEIGHBOURS = ("string odds", "table fragments", "site fragments")


def layout_features(page: Page) -> Features:
    """For each candidate, all that does not depend on knowing its words."""
    rows, own = page.candidates, page.own
    before, after, second = (page.shifted(rows, by) for by in (-1, 1, 2))
    features = {name: values[rows] for name, values in own.items()}
    features |= {f"next {name}": own[name][after] for name in _OF_THE_NEXT}
    features |= {f"previous {name}": own[name][before] for name in _OF_THE_PREVIOUS}
    features |= {f"second {name}": own[name][second] for name in _OF_THE_SECOND}
    for name, other in (("previous", before), ("next", after), ("second", second)):
        features[f"style of {name}"] = page.style[other] == page.style[rows]
        features[f"shape of {name}"] = page.shape[other] == page.shape[rows]
    features["next depth"] = page.depth[after] - page.depth[rows]
    price = page.shifted(rows + np.minimum(own["until price"][rows], FURTHEST_PRICE + 1), 0)
    features |= {f"price {name}": own[name][price] for name in ("rate", "in link")}
    for name in _AROUND:
        sums = range_sums(own[name])
        features[f"{name} nearby"] = sums(rows - 4, rows + 6)
        features[f"{name} around"] = sums(rows - 20, rows + 21)
    return features | _repetition(page)


def _groups(page: Page, rows: Ints) -> tuple[Groups, Groups, Groups]:
    return Groups(page.style, rows), Groups(page.run, rows), Groups(page.shape, rows)


def _repetition(page: Page) -> dict[str, NDArray[Any]]:
    rows, own, style = page.candidates, page.own, page.style
    following = page.shifted(page.index, 1)
    by_style, by_run, by_shape = _groups(page, rows)
    pairing = numbered(style * len(style) + style[following])
    same_pairing = np.bincount(pairing)[pairing[rows]]
    return {
        "same style": by_style.size,
        "same shape": by_shape.size,
        "run length": by_run.size,
        "run variety": by_run.mean_of_others(1 / own["repeats"]),
        "run next digits": by_run.mean_of_others(own["digits"][following] > 0),
        "run next size": by_run.mean_of_others(np.log(own["size"])[following]),
        "run of colons": by_run.total(own["after colon"] / own["repeats"]),
        "same pairing": same_pairing,
        "pairing share": same_pairing / by_style.size,
        "style variety": by_style.mean_of_others(1 / own["repeats"]),
        "style size": by_style.mean_of_others(np.log(own["size"])),
        "style digits": by_style.mean_of_others(own["digits"] > 0),
        "style next size": by_style.mean_of_others(np.log(own["size"])[following]),
        "style next digits": by_style.mean_of_others(own["digits"][following] > 0),
        "style next measures": by_style.mean_of_others(own["measure"][following]),
        "style next counts": by_style.mean_of_others(own["count"][following]),
        "style next prices": by_style.mean_of_others(own["until price"] <= FURTHEST_PRICE),
        "style next dates": by_style.mean_of_others(own["date"][following]),
        "style next links": by_style.mean_of_others(own["in link"][following]),
    }


def word_features(page: Page, words: Features) -> Features:
    """For each candidate, what is known of its words and its neighbours'. `words` is by block."""
    rows = page.candidates
    by_style, by_run, by_shape = _groups(page, rows)
    features = {name: values[rows] for name, values in words.items()}
    for side, by in (("previous", -1), ("next", 1), ("second", 2)):
        other = page.shifted(rows, by)
        features |= {f"{side} {name}": words[name][other] for name in _WORDS_OF_NEIGHBOURS}
    for name in (
        "known",
        "string odds",
        "table fragments",
        "site fragments",
        "next fits",
        "previous fits",
    ):
        features[f"style {name}"] = by_style.mean_of_others(words[name])
    features["run known"] = by_run.total(words["known"] / page.own["repeats"])
    features["run fragments"] = by_run.mean_of_others(words["site fragments"])
    features["shape known"] = by_shape.mean_of_others(words["known"])
    features["next style known"] = Groups(page.style, page.shifted(rows, 1)).mean_of_others(
        words["known"]
    )
    known, interface = range_sums(words["known"]), range_sums(words["site other"] > 2)
    features["known nearby"] = known(rows - 6, rows + 7) - words["known"][rows]
    features["known around"] = known(rows - 25, rows + 26)
    features["interface nearby"] = interface(rows - 6, rows + 7)
    return features


def context_features(page: Page, chances: Reals, rows: Ints, stops: Ints) -> Features:
    """For likely labels: the first pass's `chances` around them, and values ending at `stops`."""
    own, tree = page.own, page.blocks.tree
    sums, mine = range_sums(chances), chances[rows]
    by_style, by_run, by_shape = _groups(page, rows)
    is_likely = chances > 0.5
    beyond = page.shifted(stops, 0)
    features: dict[str, NDArray[Any]] = {
        "chance": mine,
        "previous chance": chances[page.shifted(rows, -1)],
        "next chance": chances[page.shifted(rows, 1)],
        "chance beyond value": chances[beyond],
        "chances in value": sums(rows + 1, stops),
        "chances before": sums(rows - 8, rows),
        "chances after": sums(stops, stops + 8),
        "chances around": sums(rows - 40, rows + 41) - mine,
        "chances on page": chances.sum() - mine,
        "best on page": np.full(len(rows), np.sort(chances)[-3:].mean()),
        "since likely": since(is_likely)[rows],
        "until likely": since(is_likely[::-1])[::-1][rows],
        "style chance": by_style.mean_of_others(chances),
        "run chance": by_run.mean_of_others(chances),
        "run chances": by_run.total(chances / own["repeats"]),
        "shape chance": by_shape.mean_of_others(chances),
        "style chances": by_style.total(chances) - mine,
        "next style chance": Groups(page.style, page.shifted(rows, 1)).mean_of_others(chances),
        "text chance": Groups(page.text_number, rows).mean_of_others(chances),
        "value ends line": own["after line"][stops - 1],
        "value blocks": stops - rows - 1,
        "value size": page.size_before[stops] - page.size_before[rows + 1],
        "style beyond value": page.style[beyond] == page.style[rows],
        "value closes": page.join_depth[stops] - page.join_depth[rows + 1],
    }
    of_blocks = {name: range_sums(own[name]) for name in _IN_VALUES}
    features |= {f"value {name}": within(rows + 1, stops) for name, within in of_blocks.items()}
    holder = page.common[rows + 1]
    for level in ("holder", "holder's parent"):
        first, stop = page.blocks.first_in[holder], page.blocks.stop_in[holder]
        features[f"chances in {level}"] = total = sums(first, stop) - mine
        features[f"density in {level}"] = total / np.maximum(stop - first, 1)
        features[f"blocks in {level}"] = stop - first
        for name in ("in link", "in control", "image after", "prose"):
            features[f"{name} in {level}"] = of_blocks[name](first, stop)
        holder = tree.parent[holder]
    return features
