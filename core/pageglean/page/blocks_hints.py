"""What an element's tag, role and class names say about its content, as bits."""

import re
from enum import IntFlag, auto
from functools import lru_cache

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
_CLASS_WORD = re.compile("[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
# Text for screen readers, tooltips, and icon fonts that spell out the icon's name.
_UNSEEN_CLASS = re.compile(
    r"sr-only|visually-?hidden|screen-?reader|off-?screen|tool-?tip[-_]*(?:text|content|body)"
    r"|material-(?:icons|symbols)|mw-editsection"
)
_ATTRIBUTES = _by_word(
    {
        Hint.LINK: LINK,
        Hint.PROPERTY: "itemprop",
        Hint.ITEM: "itemtype",
        Hint.KEEPS_LINES: KEEPS_LINES,
    }
)
_UNSEEN = Hint.UNSEEN.value


def tag_hints(tag: str) -> int:
    return _TAGS.get(tag, 0)


def attribute_hints(attributes: dict[str, str]) -> int:
    bits = 0
    for name, value in attributes.items():
        if name == "class" or name == "id":
            bits |= _names_hints(value)
        elif name == "role":
            bits |= _ROLES.get(value, 0)
        else:
            bits |= _ATTRIBUTES.get(name, 0)
    return bits


@lru_cache(maxsize=4096)
def _names_hints(names: str) -> int:
    """A list of classes is often new, though the names in it are not."""
    bits = 0
    for name in names.split():
        bits |= _name_hints(name)
    return bits


@lru_cache(maxsize=8192)
def _name_hints(name: str) -> int:
    bits = _UNSEEN if _UNSEEN_CLASS.search(name.lower()) else 0
    for word in _CLASS_WORD.findall(name):
        bits |= _CLASS_WORDS.get(word.lower(), 0)
    return bits
