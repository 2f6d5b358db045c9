"""How far the value after a label goes."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pageglean.attributes.finding.forest import Features, Forest, Reals, chance
from pageglean.attributes.finding.page import Page, range_sums
from pageglean.attributes.finding.wording import WORDINGS
from pageglean.page.blocks_tree import Bools, Ints

LONGEST_VALUE = 100
# Most values end at once, so later blocks are looked at only for the labels that need them.
_WAVES = ((2, 4), (4, 12), (12, 36), (36, LONGEST_VALUE + 1))
_HOPELESS = 0.02
_OF_THE_BLOCK = (
    *WORDINGS,
    "place in line",
    "size",
    "digits",
    "letters",
    "hiragana",
    "first kind",
    "last kind",
    "repeats",
    "before line",
    "before element",
    "before colon",
    "before bullet",
    "before dash",
    "before bar",
    "before wide space",
    "before gap",
    "before opening",
    "after colon",
    "after line",
    "after closing",
    "size left in line",
    "closer to next",
    "climb before",
    "in link",
    "in bold",
    "in heading",
    "in control",
    "in list item",
    "in definition",
    "in data cell",
    "in header cell",
    "in term",
    "in struck",
    "row cells",
)
_OF_THE_PREVIOUS = ("size", "last kind", "in link", "break after", "image after", "after colon")
_OF_THE_LABEL = ("after colon", "after line", "in heading", "place in line", "shared is row")


def value_features(page: Page, chances: Reals, labels: Ints, offsets: Ints) -> Features:
    """The evidence that the block at each offset from each label is still its value."""
    own, line, joins = page.own, page.blocks.line, page.join_depth
    block = labels + offsets
    previous, first = block - 1, labels + 1
    # How high in the tree one must go to hold the label and each later block.
    steps = np.arange(1, offsets.max(initial=1) + 1)
    distinct, row = np.unique(labels, return_inverse=True)
    passed = joins.take(distinct[:, None] + steps, mode="clip")
    with_label = np.minimum.accumulate(passed, axis=1)
    with_first = np.minimum.accumulate(passed[:, 1:], axis=1)[row, offsets - 2]
    holder = page.common[first]
    features: dict[str, NDArray[Any]] = {
        "offset": offsets,
        "leaves holder": joins[first] - with_label[row, offsets - 1],
        "climbs further": with_label[row, offsets - 2] - with_label[row, offsets - 1],
        "within value element": with_first - joins[first],
        "join against first": joins[block] - joins[first],
        "join against previous": joins[block] - joins[previous],
        "holder against outside": joins[first] - joins[labels],
        "left in holder": page.blocks.stop_in[holder] - block,
        "label's place in holder": own["blocks before in shared"][labels],
        "lines from label": line[block] - line[labels],
        "lines from first": line[block] - line[first],
        "size so far": page.size_before[block] - page.size_before[first],
        "depth against first": page.depth[block] - page.depth[first],
        "depth against label": page.depth[block] - page.depth[labels],
        "chance": chances[block],
        "next chance": chances[page.shifted(block, 1)],
        "chances left in line": range_sums(chances)(
            block, page.blocks.line_starts[line[block] + 1]
        ),
        "label chance": chances[labels],
        "chances so far": range_sums(chances)(first, block),
        "to label's like": own["to next of style"][labels] - offsets,
        "first ends line": own["after line"][first],
        "left in first line": own["size left in line"][first],
        "same type as first": page.text_type[block] == page.text_type[first],
        "size against first": own["size"][block] / own["size"][first],
        "first size": own["size"][first],
        "first in link": own["in link"][first],
        "first digits": own["digits"][first],
    }
    for name, other in (("label", labels), ("first", first), ("previous", previous)):
        features[f"style of {name}"] = page.style[block] == page.style[other]
        features[f"shape of {name}"] = page.shape[block] == page.shape[other]
        features[f"looks of {name}"] = page.looks[block] == page.looks[other]
    features |= {name: own[name][block] for name in _OF_THE_BLOCK}
    features |= {f"previous {name}": own[name][previous] for name in _OF_THE_PREVIOUS}
    features |= {f"label {name}": own[name][labels] for name in _OF_THE_LABEL}
    return features


def _is_next_head(features: Features) -> Bools:
    """No value runs on into the next row's header cell, or the next term."""
    is_head: Bools = features["in header cell"] | features["in term"]
    return is_head & features["style of label"]


def length_chances(forest: Forest, page: Page, chances: Reals, labels: Ints) -> Reals:
    """For each label, the chance that its value is 1, 2, 3... blocks long."""
    # Column k holds the chance that the value has more than k blocks.
    longer = np.zeros((len(labels), LONGEST_VALUE + 1), np.float32)
    longer[:, 0] = 1
    for start, stop in _WAVES:
        alive = np.flatnonzero(longer[:, start - 2] > _HOPELESS)
        is_on_page = labels[alive, None] + np.arange(start, stop) < len(page.index)
        rows, columns = np.nonzero(is_on_page)
        if not len(rows):
            break
        features = value_features(page, chances, labels[alive[rows]], columns + start)
        goes_on = np.zeros(is_on_page.shape, np.float32)
        goes_on[rows, columns] = chance(forest.log_odds(features)) * ~_is_next_head(features)
        so_far = longer[alive, start - 2, None]
        longer[alive, start - 1 : stop - 1] = so_far * goes_on.cumprod(axis=1)
    return longer[:, :-1] - longer[:, 1:]
