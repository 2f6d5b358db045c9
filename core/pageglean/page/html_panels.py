"""Tell a closed tab or accordion of facts from all else that a file hides.

`extension/content/panels.js` is its twin in the browser.
"""

from functools import cached_property

from selectolax.lexbor import LexborHTMLParser, LexborNode

from pageglean.page import snapshot_rules as rules

_POINTERS = ("aria-controls", "href", "data-target", "data-bs-target")
_CONTROLS = '[aria-controls], a[href^="#"], [data-target], [data-bs-target]'


class Panels:
    def __init__(self, document: LexborHTMLParser) -> None:
        self._document = document

    def holds_facts(self, hidden: LexborNode) -> bool:
        label = self._label_of(hidden)
        return bool(rules.FACTS_LABEL.search(label)) and not rules.PERSONAL_LABEL.search(label)

    def _label_of(self, hidden: LexborNode) -> str:
        """What one would click to open it, or else its own names. Empty if it is no panel."""
        if hidden.id and (control := self._controls.get(hidden.id)):
            if "aria-haspopup" in control.attrs:
                return ""
            if label := _short_text(control):
                return label
        before = hidden.prev
        while before and not before.is_element_node:
            before = before.prev
        names = _names_of(hidden)
        is_panel = rules.PANEL_NAME.search(names)
        if not is_panel and not (before and before.css_first("[aria-expanded]")):
            return ""
        tab = self._tabs.get(hidden.attrs.sget("aria-labelledby"))
        if hidden.attrs.sget("role") == "tabpanel":
            before = None
        return _short_text(tab or before) or (names if is_panel else "")

    @cached_property
    def _controls(self) -> dict[str, LexborNode]:
        """By the id of what each opens."""
        controls: dict[str, LexborNode] = {}
        for control in self._document.css(_CONTROLS):
            for target in filter(None, map(control.attrs.sget, _POINTERS)):
                controls.setdefault(target.removeprefix("#"), control)
        return controls

    @cached_property
    def _tabs(self) -> dict[str | None, LexborNode]:
        return {tab.id: tab for tab in self._document.css("[role=tab][id]") if tab.id}


def is_set_aside(hidden: LexborNode) -> bool:
    """A closed dialog, a menu, or another variant."""
    return rules.SET_ASIDE_NAME.search(_names_of(hidden)) is not None


def _names_of(element: LexborNode) -> str:
    return " ".join([element.tag or "", *map(element.attrs.sget, ("role", "id", "class"))])


def _short_text(element: LexborNode | None) -> str:
    text = " ".join(element.text().split()) if element else ""
    return text if len(text) <= rules.LONGEST_LABEL else ""
