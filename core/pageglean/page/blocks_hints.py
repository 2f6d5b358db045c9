"""What an element's tag, role and class names say about its content, as bits."""

import re
from collections.abc import Sequence
from enum import IntFlag, auto
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from pageglean.page.snapshot_rules import KEEPS_LINES, LINK


class Hint(IntFlag):
    # From tags and roles.
    BOLD = auto()
    ITALIC = auto()
    LINK = auto()
    HEADING = auto()
    TITLE = auto()
    CONTROL = auto()
    FORM_LABEL = auto()
    FORM = auto()
    NAVIGATION = auto()
    FOOTER = auto()
    HEADER = auto()
    ASIDE = auto()
    MAIN = auto()
    ARTICLE = auto()
    LIST_ITEM = auto()
    PARAGRAPH = auto()
    TERM = auto()
    DEFINITION = auto()
    HEADER_CELL = auto()
    DATA_CELL = auto()
    QUOTE = auto()
    CODE = auto()
    PREFORMATTED = auto()
    STRUCK = auto()
    TIME = auto()
    KEEPS_LINES = auto()
    PROPERTY = auto()
    ITEM = auto()
    UNSEEN = auto()
    MARKED_UP = auto()
    # From the words of class names and ids.
    NAMED_LABEL = auto()
    NAMED_VALUE = auto()
    NAMED_TITLE = auto()
    NAMED_FACTS = auto()
    NAMED_DETAILS = auto()
    NAMED_PRODUCT = auto()
    NAMED_PRICE = auto()
    NAMED_MENU = auto()
    NAMED_FOOTER = auto()
    NAMED_SIDE = auto()
    NAMED_OTHERS = auto()
    NAMED_COMMENTS = auto()
    NAMED_POST = auto()
    NAMED_BYLINE = auto()
    NAMED_OVERLAY = auto()
    NAMED_FORM = auto()
    NAMED_BUYING = auto()
    NAMED_ROW = auto()
    NAMED_PANEL = auto()
    NAMED_HIDDEN = auto()


def _by_word(words: dict[Hint, str]) -> dict[str, int]:
    bits: dict[str, int] = {}
    for hint, text in words.items():
        for word in text.split():
            bits[word] = bits.get(word, 0) | hint.value
    return bits


_TAGS = _by_word(
    {
        Hint.BOLD: "b strong",
        Hint.ITALIC: "i em cite",
        Hint.HEADING: "h1 h2 h3 h4 h5 h6 caption legend summary",
        Hint.TITLE: "h1",
        Hint.CONTROL: "button option",
        Hint.FORM_LABEL: "label",
        Hint.FORM: "form fieldset",
        Hint.NAVIGATION: "nav menu",
        Hint.FOOTER: "footer",
        Hint.HEADER: "header",
        Hint.ASIDE: "aside dialog",
        Hint.MAIN: "main",
        Hint.ARTICLE: "article",
        Hint.LIST_ITEM: "li",
        Hint.PARAGRAPH: "p",
        Hint.TERM: "dt",
        Hint.DEFINITION: "dd",
        Hint.HEADER_CELL: "th",
        Hint.DATA_CELL: "td",
        Hint.QUOTE: "blockquote figcaption q",
        Hint.CODE: "code kbd samp",
        Hint.PREFORMATTED: "pre xmp listing",
        Hint.STRUCK: "del s strike",
        Hint.TIME: "time",
    }
)
_ROLES = _by_word(
    {
        Hint.HEADING: "heading",
        Hint.CONTROL: "button tab option radio checkbox menuitem",
        Hint.FORM: "form search radiogroup listbox",
        Hint.NAVIGATION: "navigation menu menubar tablist",
        Hint.FOOTER: "contentinfo",
        Hint.HEADER: "banner",
        Hint.ASIDE: "complementary dialog alertdialog",
        Hint.MAIN: "main",
        Hint.LIST_ITEM: "listitem",
        Hint.TERM: "term",
        Hint.DEFINITION: "definition",
        Hint.HEADER_CELL: "rowheader columnheader",
        Hint.DATA_CELL: "cell gridcell",
        Hint.UNSEEN: "tooltip",
    }
)
_CLASS_WORDS = _by_word(
    {
        Hint.BOLD: "bold semibold strong",
        Hint.CONTROL: "btn button",
        Hint.CODE: "hljs codeblock syntaxhighlighter prettyprint codehilite shiki gist",
        Hint.STRUCK: "strike strikethrough through old was compare",
        Hint.NAMED_LABEL: "label lbl key term dt th",
        Hint.NAMED_VALUE: "value val data dd td definition",
        Hint.NAMED_TITLE: "title ttl name heading head headline caption subtitle",
        Hint.NAMED_FACTS: "spec specs specification specifications attribute attributes attr"
        " infobox fact facts stat stats statistics characteristics properties parameters param"
        " tech technical dimensions nutrition vitals credits outline gaiyou gaiyo",
        Hint.NAMED_DETAILS: "detail details info information profile prof overview about company"
        " summary feature features bio",
        Hint.NAMED_PRODUCT: "product pdp goods sku listing property recipe job event description",
        Hint.NAMED_PRICE: "price pricing cost amount money",
        Hint.NAMED_MENU: "nav navbar navigation navi gnav menu submenu megamenu breadcrumb"
        " breadcrumbs dropdown toolbar pagination pager toc masthead",
        Hint.NAMED_FOOTER: "footer foot copyright legal",
        Hint.NAMED_SIDE: "sidebar side aside rail widget",
        Hint.NAMED_OTHERS: "related recommend recommended recommendations recommendation similar"
        " carousel slider slide swiper slick upsell crosssell also recent popular trending ranking"
        " sponsored promo ad ads banner teaser tile sims news history timeline",
        Hint.NAMED_COMMENTS: "comment comments review reviews reviewer reply testimonial faq"
        " question answer yotpo bv jdgm message thread forum",
        Hint.NAMED_POST: "post entry article blog story prose markdown",
        Hint.NAMED_BYLINE: "byline author meta date tags tag share social categories posted",
        Hint.NAMED_OVERLAY: "modal popup popover dialog drawer cookie cookies consent overlay"
        " newsletter subscribe tooltip flyout",
        Hint.NAMED_FORM: "form filter filters facet search sort login select selector input swatch"
        " option options variant quantity qty calculator refinement refinements",
        Hint.NAMED_BUYING: "cart minicart checkout shipping delivery payment subtotal buy offer",
        Hint.NAMED_ROW: "row table cell field",
        Hint.NAMED_PANEL: "accordion tab tabs collapse collapsible toggle",
        Hint.NAMED_HIDDEN: "hidden hide invisible",
    }
)
_END = "\0"
# The capital that opens a word in camelCase or in HTMLElement.
_WORD_START = re.compile("[A-Z](?:(?<=[a-z].)|(?=[a-z]))")
_ONLY_WORDS = bytes(
    ord(char.lower() if char.isalpha() or char == _END else " ") for char in map(chr, range(128))
).ljust(256)
_BITS_OF_WORD = {word.encode(): bits for word, bits in _CLASS_WORDS.items()} | {_END.encode(): -1}
# Text for screen readers, tooltips, and icon fonts that spell out the icon's name. Each opens with
# a literal, which is quick to search for.
_UNSEEN_CLASSES = [
    re.compile(pattern)
    for pattern in (
        "sr-only",
        "visually-?hidden",
        "screen(?:-?reader|(?<=offscreen)|(?<=off-screen))",
        "tool-?tip[-_]*(?:text|content|body)",
        "material-(?:icons|symbols)",
        "mw-editsection",
    )
]
_ATTRIBUTES = _by_word(
    {
        Hint.LINK: LINK,
        Hint.PROPERTY: "itemprop",
        Hint.ITEM: "itemtype",
        Hint.MARKED_UP: "itemscope itemtype itemprop typeof property",
        Hint.KEEPS_LINES: KEEPS_LINES,
    }
)


def tag_hints(tag: str) -> int:
    return _TAGS.get(tag, 0)


def role_hints(role: str) -> int:
    return _ROLES.get(role, 0)


def attribute_hints(names: tuple[str, ...]) -> int:
    """What it says of an element that it has these attributes, whatever their values."""
    bits = 0
    for name in names:
        bits |= _ATTRIBUTES.get(name, 0)
    return bits


def class_hints(names: Sequence[str]) -> NDArray[np.int64]:
    """For each list of classes, or id. They are read as one text, which costs far less."""
    text = f" {_END} ".join([*names, ""])
    if text.count(_END) > len(names):
        return class_hints([name.replace(_END, " ") for name in names])
    spaced = _WORD_START.sub(lambda capital: " " + capital[0], text)
    words = spaced.encode(errors="replace").translate(_ONLY_WORDS).split()
    bits = np.fromiter(map(_BITS_OF_WORD.get, words, repeat(0)), np.int64, len(words))
    ends = np.flatnonzero(bits < 0)
    bits[ends] = 0
    hints: NDArray[np.int64] = np.bitwise_or.reduceat(bits, np.append(0, ends + 1)[:-1])
    lower = text.lower()
    unseen = [match.start() for pattern in _UNSEEN_CLASSES for match in pattern.finditer(lower)]
    if unseen:
        stops = np.cumsum([len(name) + 1 for name in lower.split(_END)])
        hints[stops.searchsorted(unseen, "right")] |= Hint.UNSEEN.value
    return hints
