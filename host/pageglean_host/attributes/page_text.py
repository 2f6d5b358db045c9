"""What a snapshot says, whichever extractor reads it. Only a change here is the page's change."""

import re
import zlib
from collections.abc import Iterable
from functools import cached_property

from pageglean.attributes.pair import Pair
from pageglean.page.snapshot import Snapshot
from pageglean.page.snapshot_rules import LABEL_ATTRIBUTES, UNOPENED
from pageglean_host.attributes.sameness import squeezed

_WORD_OR_NUMBER = re.compile(r"\d[\d,]*|[^\W\d_]+")
_VALUE_ATTRIBUTES = ("content", "datetime", *sorted(LABEL_ATTRIBUTES))
_DIALOG_ROLES = ("dialog", "alertdialog")
# Each question searches the whole text, so a huge page gets only so many answers.
_MOST_CHARACTERS_SEARCHED = 200_000_000


def unopened_nodes(snapshot: Snapshot) -> set[int]:
    """The nodes inside a closed tab or accordion."""
    nodes = snapshot.nodes
    panels = {place for place, node in enumerate(nodes) if node.has(UNOPENED)}
    return _inside(snapshot, panels, except_for="summary")


def _inside(snapshot: Snapshot, elements: set[int], except_for: str | None = None) -> set[int]:
    inside = set(elements)
    for place in range(min(elements, default=len(snapshot.nodes)), len(snapshot.nodes)):
        node = snapshot.nodes[place]
        if node.parent in inside and not (node.tag == except_for and node.parent in elements):
            inside.add(place)
    return inside


class PageText:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self._searched = 0

    @cached_property
    def heading(self) -> str:
        """A checksum of the main heading, which is only ever compared. Empty if there is none."""
        nodes = self.snapshot.nodes
        first = next((place for place, node in enumerate(nodes) if node.tag == "h1"), None)
        text = "" if first is None else self._text_of(_inside(self.snapshot, {first}))
        return text and f"{zlib.crc32(text.encode()):x}"

    @cached_property
    def whole(self) -> str:
        page = self.snapshot
        marked = (n.get(name) for n in page.nodes if n.attributes for name in _VALUE_ATTRIBUTES)
        texts = (node.text for node in page.nodes)
        return squeezed("".join([*texts, *page.json_ld, *page.metadata.values(), *marked]))

    @cached_property
    def in_every_version(self) -> str:
        """What a snapshot of any version would have held."""
        page, unopened = self.snapshot, unopened_nodes(self.snapshot)
        texts = (node.text for place, node in enumerate(page.nodes) if place not in unopened)
        return squeezed("".join([*texts, *page.json_ld]))

    @cached_property
    def in_dialogs(self) -> str:
        nodes = enumerate(self.snapshot.nodes)
        dialogs = {p for p, n in nodes if n.tag == "dialog" or n.get("role") in _DIALOG_ROLES}
        return self._text_of(_inside(self.snapshot, dialogs))

    def has_lost(self, value: str, before: "PageText") -> bool:
        """Whether the value stands here less often than it did."""
        return self._is_more_often(value, before.whole, self.whole)

    def has_gained(self, value: str, before: "PageText") -> bool:
        is_alike = self.snapshot.version == before.snapshot.version
        now = self.whole if is_alike else self.in_every_version
        return self._is_more_often(value, now, before.whole)

    def shows_in_dialog(self, pair: Pair) -> bool:
        return bool(self.in_dialogs) and squeezed(pair.value) in self.in_dialogs

    def _is_more_often(self, value: str, one: str, other: str) -> bool:
        self._searched += len(one) + len(other)
        if self._searched > _MOST_CHARACTERS_SEARCHED:
            return True
        # A value from markup may have been reworded, as `PT75M` is. Then its parts must tell.
        parts = _WORD_OR_NUMBER.findall(value)
        for forms in ([value], parts):
            counts = [(one.count(form), other.count(form)) for form in map(squeezed, forms) if form]
            if any(map(any, counts)):
                return any(here > there for here, there in counts)
        return False

    def _text_of(self, places: Iterable[int]) -> str:
        return squeezed("".join(self.snapshot.nodes[place].text for place in sorted(places)))
