"""The evidence that a page states facts, and is no article or listing with a few look-alikes."""

import re
from collections.abc import Sequence

import numpy as np

from pageglean.attributes.finding.forest import Features
from pageglean.attributes.finding.page import Page
from pageglean.attributes.finding.wording import WORDINGS, wording_of
from pageglean.attributes.readings import Reading
from pageglean.page.blocks_hints import Hint
from pageglean.page.role import CLUTTER, page_role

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
_SHARES_OF_TEXT = (
    "prose",
    "in link",
    "in code",
    "in heading",
    "in data cell",
    "in article",
    "in named post",
    "in named product",
    "in named comments",
)
_LIKELY = 0.5
_MOST_BLOCKS_OF_AN_OBSTACLE = 70


def is_an_obstacle(page: Page) -> bool:
    """An error or a wall, with its `Ray ID` and `Your IP`. Only a short page is worth asking."""
    return len(page.index) <= _MOST_BLOCKS_OF_AN_OBSTACLE and page_role(page.snapshot) in CLUTTER


def page_features(page: Page, readings: Sequence[Reading]) -> Features:
    """One row: what the page is, by its markup, title and text, and how strong its pairs are."""
    own, snapshot = page.own, page.snapshot
    size = own["size"] / page.size_before[-1]
    by_key = {r.key: r.confidence for r in sorted(readings, key=lambda r: r.confidence)}
    best = sorted(by_key.values(), reverse=True)
    likely = [reading for reading in readings if reading.confidence > _LIKELY]
    types = _schema_types(page)
    row = {
        **{f"page {name}": float(size @ (own[name] > 0)) for name in _SHARES_OF_TEXT},
        **{f"marked up {name}": bool(kind.search(types)) for name, kind in _MARKED_UP_AS.items()},
        **{f"pair {rank + 1}": (best + [0] * 4)[rank] for rank in range(4)},
        "strength": sum(confidence**2 for confidence in best),
        "likely keys": len({reading.key for reading in likely}),
        "labels a key": len({r.label for r in likely}) / max(len({r.key for r in likely}), 1),
        "page size": page.size_before[-1],
        "page prose size": own["size"] @ own["prose"],
        "page prices": np.count_nonzero(own["currency"]),
        "page japanese": page.blocks.language == "ja",
        "page facts heading": own["since facts heading"].min() == 1,
        "title size": own["size"] @ own["in title"],
        "title is chatty": wording_of(snapshot.title) == WORDINGS.index("chatty") + 1,
    }
    return {name: np.array([value], np.float32) for name, value in row.items()}


def _schema_types(page: Page) -> str:
    snapshot, tree = page.snapshot, page.blocks.tree
    items = np.flatnonzero(tree.hints & Hint.ITEM.value).tolist()
    types = [name for text in snapshot.json_ld for name in _TYPE_IN_JSON.findall(text)]
    types += [tree.nodes[item].get("itemtype") for item in items]
    return " ".join({*types, snapshot.metadata.get("og:type", "")}).lower()
