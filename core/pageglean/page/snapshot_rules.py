"""What a snapshot keeps. `extension/content/snapshot-rules.js` is its twin in the browser."""

MOST_NODES = 200_000
MOST_CHARACTERS = 5_000_000
# Browsers flatten deeper nesting too.
MOST_DEPTH = 512
LONGEST_ATTRIBUTE = 200


def names(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Left out with all they hold. `rt` and `rp` are ruby readings.
DROPPED_TAGS = names(
    "script style noscript template title svg canvas object video audio datalist rt rp"
    " noframes noembed"
)
# Kept without what they hold, which is what the user typed or chose.
FIELD_TAGS = names("input textarea select")
# Their children take their place. Parsers disagree on where these begin and end.
TRANSPARENT_TAGS = names("html head body tbody wbr source track embed slot")
# Any other element is left out if it holds nothing, unless it carries microdata.
KEPT_WHEN_EMPTY = names("br hr img td th dt dd") | FIELD_TAGS
INLINE_TAGS = names(
    "a abbr b bdi bdo big button cite code data del dfn em font i img input ins kbd label link"
    " mark meta nobr picture q rb ruby s samp select small span strike strong sub sup time tt u var"
)
KEPT_ATTRIBUTES = names(
    "class id role aria-hidden colspan rowspan scope type itemscope itemtype itemprop content"
)
# Set on a link in place of its address, which may hold a token.
LINK = "href"
# Set on an element whose text shows its line breaks, as in `pre`.
KEEPS_LINES = "keeps-lines"
KEPT_METADATA = names("description og:type og:title og:site_name")
HTML_SPACE = " \t\n\r\f"
