"""What a page is at a glance: cheap evidence that it states facts, and that it is about one thing.

Most articles are left here, before any block has been judged.
"""

import re
from collections import Counter
from typing import NamedTuple

import numpy as np

from pageglean.attributes.finding.forest import Row
from pageglean.attributes.finding.vocabulary import Vocabulary
from pageglean.attributes.words import fragments_of, key_of
from pageglean.page.blocks import Blocks
from pageglean.page.blocks_hints import Hint
from pageglean.page.blocks_separators import Kind
from pageglean.page.blocks_tree import Bools, Ints

WORTH_A_CLOSER_LOOK = 0.08
"""The chance of stating facts under which a page's blocks are not judged."""
_TYPE_IN_JSON = re.compile(r'"@type"\s*:\s*\[?\s*"(\w+)')
_MARKED_UP_AS = {
    "thing": re.compile(
        "product|recipe|event|job|course|book|movie|application|residence|house|apartment|vehicle"
        "|game|music|realestate"
    ),
    "business": re.compile("business|restaurant|store|hotel|dentist|clinic|contractor|service"),
    "article": re.compile("article|blog"),
    "discussion": re.compile("discussion|qapage|comment"),
    "list": re.compile("itemlist|collection|searchresults"),
}
_PARTS = list(
    Hint.LINK | Hint.CODE | Hint.HEADING | Hint.DATA_CELL | Hint.ARTICLE | Hint.PARAGRAPH
    | Hint.FORM | Hint.NAMED_POST | Hint.NAMED_PRODUCT | Hint.NAMED_COMMENTS | Hint.NAMED_FACTS
    | Hint.NAMED_PRICE | Hint.NAMED_FORM
)  # fmt: skip
_PART_NAMES = [f"share {hint.name}".lower().replace("_", " ") for hint in _PARTS]
_PART_BITS = np.array([hint.value for hint in _PARTS])[:, None]
_CHROME = (Hint.NAVIGATION | Hint.FOOTER | Hint.CODE | Hint.PREFORMATTED).value
_HEADS = (Hint.HEADER_CELL | Hint.TERM).value
_ENDS_LABEL = (Kind.COLON | Kind.CLOSING).value
_LONGEST_LABEL, _LONGEST_VALUE, _LONGEST_CUE, _PROSE = 32, 60, 24, 120
_MOST_LABELS = 400
_NEAR, _FAR = 100, 999


class Glance(NamedTuple):
    evidence: Row
    states_facts: float
    is_a_thing: float
    """The chances of each."""

    @property
    def is_marked_up(self) -> bool:
        """Whether its markup describes some thing, which may yet be an advert."""
        return bool(self.evidence["marked up thing"])


def cues_of(blocks: Blocks) -> set[str]:
    """Its short texts, such as `Add to cart` or `Leave a reply`, and the words of its title."""
    short = np.flatnonzero(blocks.end - blocks.start <= _LONGEST_CUE).tolist()
    cues = {blocks.texts[block].lower() for block in short}
    title = key_of(blocks.snapshot.title)
    return cues.union(f"<{word}" for word in (fragments_of(title) if title else ()))


def glance_features(blocks: Blocks, vocabulary: Vocabulary) -> Row:
    size, hints = blocks.end - blocks.start, blocks.hints
    kinds = np.bitwise_or.reduceat(blocks.kinds, blocks.start)
    is_own = hints & _CHROME == 0
    is_prose, is_title = size > _PROSE, hints & Hint.TITLE.value > 0
    is_price = is_own & (kinds & Kind.CURRENCY.value > 0) & (size <= _LONGEST_CUE)
    title, types = int(is_title.argmax()), _schema_types(blocks)
    shares = (hints & _PART_BITS > 0) @ size / size.sum()
    row = dict(zip(_PART_NAMES, shares.tolist(), strict=True))
    row |= {f"marked up {name}": bool(kind.search(types)) for name, kind in _MARKED_UP_AS.items()}
    row["cues of facts"], row["cues of a thing"] = vocabulary.weigh_cues(cues_of(blocks))
    row |= _label_features(blocks, size, kinds, vocabulary)
    row |= _price_features(blocks, np.flatnonzero(is_price), title)
    return row | {
        "blocks": len(blocks),
        "prose size": size @ is_prose,
        "share prose": size @ is_prose / size.sum(),
        "headings": np.count_nonzero(is_own & (hints & Hint.HEADING.value > 0)),
        "title size": size @ is_title,
        "title to prose": _first(is_prose[title:]),
        "title to byline": _first(hints[title:] & (Hint.NAMED_BYLINE | Hint.TIME).value > 0),
        "products marked up": types.count("product"),
        "japanese": blocks.language == "ja",
    }


def _price_features(blocks: Blocks, prices: Ints, title: int) -> Row:
    """A thing's price has a place of its own, and a list's prices share one."""
    later = prices[prices >= title]
    paths = blocks.tree.path[blocks.element[later]] if len(later) else later
    return {
        "prices": len(prices),
        "prices near title": np.count_nonzero(later < title + _NEAR),
        "title to price": later[0] - title if len(later) else _FAR,
        "like the first price": np.count_nonzero(paths == paths[:1]),
    }


def _label_features(blocks: Blocks, size: Ints, kinds: Ints, vocabulary: Vocabulary) -> Row:
    """Of the short blocks that stand where labels do."""
    hints = blocks.hints[:-1]
    is_short = (size[:-1] <= _LONGEST_LABEL) & (hints & (_CHROME | Hint.LINK.value) == 0)
    has_digit = kinds & Kind.DIGIT.value > 0
    is_brief = size[1:] <= _LONGEST_VALUE
    places = {
        "colon": is_short & is_brief & (blocks.after[:-1] & _ENDS_LABEL > 0),
        "head": is_short & (hints & _HEADS > 0),
        "number": is_short & is_brief & has_digit[1:] & ~has_digit[:-1],
    }
    row: dict[str, float] = {}
    for name, is_there in places.items():
        found = np.flatnonzero(is_there)[:_MOST_LABELS].tolist()
        counts = Counter(blocks.texts[block] for block in found)
        odds = [vocabulary.string_odds(key_of(text)) for text in counts]
        row[f"{name} labels"] = len(counts)
        row[f"{name} repeats"] = len(found) / max(len(counts), 1)
        row[f"{name} known"] = sum(one for one in odds if one > 0)
        row[f"{name} best"] = max(odds, default=0)
    return row


def _first(marked: Bools) -> int:
    at = int(marked.argmax())
    return at if marked[at] else _FAR


def _schema_types(blocks: Blocks) -> str:
    snapshot = blocks.snapshot
    items = np.flatnonzero(blocks.tree.hints & Hint.ITEM.value).tolist()
    types = [name for text in snapshot.json_ld for name in _TYPE_IN_JSON.findall(text)]
    types += [snapshot.nodes[item].get("itemtype") for item in items]
    counts = Counter([*types, snapshot.metadata.get("og:type", "")])
    # A few times is enough to tell a list from one thing.
    return "".join(f"{name} " * min(count, 5) for name, count in counts.items()).lower()
