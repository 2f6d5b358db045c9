"""Parse HTML into the tree that a browser builds, and refuse what would take minutes to."""

import re

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser

from pageglean.errors import UnreadablePageError
from pageglean.page.snapshot_rules import names

# By the HTML standard, each new block searches the open elements and reopens unclosed formatting.
MOST_OPEN_TAGS = 20_000
MOST_REOPENED_TAGS = 2_000_000
_TOO_FEW_TAGS_TO_MATTER = 4000

_VOID = names("area base br col embed frame hr img input link meta param source track wbr")
_ENDED_BY_THE_NEXT = names("a p li dt dd tr tbody thead tfoot option optgroup rb rp rt")
_NEVER_PILING_UP = _VOID | _ENDED_BY_THE_NEXT
_FORMATTING = names("b big code em font i nobr s small strike strong tt u")
_FORMATTING_TAG = re.compile(rf"<(?:{'|'.join(sorted(_FORMATTING))})\b", re.IGNORECASE)
_TAG = re.compile(
    r"<(?:script.*?(?:</script|\Z)|!--.*?(?:-->|\Z)|(/?)([a-z][^\s/<>]*+)([^<>]*+))",
    re.IGNORECASE | re.DOTALL,
)
_SELF_CLOSED = re.compile(r"<([a-z][^\s/<>]*+)([^<>]*)/>")


def parse_html(html: str) -> LexborHTMLParser:
    html = html.removeprefix("\ufeff")
    if is_xhtml(html):
        html = _SELF_CLOSED.sub(_with_end_tag, html)
    if _may_pile_up(html):
        _check_nesting(html)
    return LexborHTMLParser(html, options=LexborDocumentOptions.WO_EVENTS, scripting=True)


def is_xhtml(html: str) -> bool:
    return html.startswith(("<?xml", "\ufeff<?xml"))


def _with_end_tag(tag: re.Match[str]) -> str:
    """To HTML, `<script/>` opens a script. Files that call themselves XML are often no such thing,
    so an XML parser would not do."""
    return tag[0] if tag[1] in _VOID else f"<{tag[1]}{tag[2]}></{tag[1]}>"


def _may_pile_up(html: str) -> bool:
    tags = html.count("<")
    if tags <= _TOO_FEW_TAGS_TO_MATTER or tags > MOST_OPEN_TAGS:
        return tags > MOST_OPEN_TAGS
    return tags * len(_FORMATTING_TAG.findall(html)) > MOST_REOPENED_TAGS


def _check_nesting(html: str) -> None:
    """An estimate from the tags alone. Neither cost reaches past a table cell."""
    depth = reopened = 0
    formatting: dict[tuple[str, str], None] = {}
    for match in _TAG.finditer(html):
        is_end, name, rest = match.groups("")
        name = name.lower()
        reopened += len(formatting)
        if name in ("td", "th"):
            depth = 0
            formatting.clear()
        elif not name or name in _NEVER_PILING_UP or rest.endswith("/"):
            continue
        elif is_end:
            depth = max(depth - 1, 0)
            if formatting and name in _FORMATTING:
                formatting.popitem()
        else:
            depth += 1
            if name in _FORMATTING:
                formatting[name, rest] = None
            if depth > MOST_OPEN_TAGS:
                raise UnreadablePageError(f"the page nests over {MOST_OPEN_TAGS:,} tags")
            # Real pages leave a few open from top to bottom.
            if reopened > MOST_REOPENED_TAGS and len(formatting) > 100:
                raise UnreadablePageError("the page leaves too many formatting tags unclosed")
