"""What a snapshot keeps. `extension/content/snapshot-rules.js` is its twin in the browser."""

import re

# Raised whenever a snapshot of the same page would hold more or other things.
VERSION = 2
MOST_NODES = 200_000
MOST_CHARACTERS = 5_000_000
# Browsers flatten deeper nesting too.
MOST_DEPTH = 512
LONGEST_ATTRIBUTE = 200
# Of a rating in words, or the name of a tab.
LONGEST_LABEL = 80
# Hidden elements that are kept for their microdata or RDFa.
MOST_UNDRAWN = 300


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
# Any other element is left out if it holds nothing, unless it carries microdata or a rating.
KEPT_WHEN_EMPTY = names("br hr img td th dt dd") | FIELD_TAGS
INLINE_TAGS = names(
    "a abbr b bdi bdo big button cite code data del dfn em font i img input ins kbd label link"
    " mark meta nobr picture q rb ruby s samp select small span strike strong sub sup time tt u var"
)
KEPT_ATTRIBUTES = names(
    "class id role aria-hidden colspan rowspan scope type itemscope itemtype itemprop content"
    " property typeof datetime"
)
MARKUP_ATTRIBUTES = names("itemscope itemprop property typeof")
# On a `meta`, these are Open Graph and its kin, of which only `KEPT_METADATA` is kept.
PAGE_PROPERTY = re.compile(r"^(?!schema:|v:|gr:)[a-z]+:", re.IGNORECASE)
# Kept only where they spell out a rating, which pages draw as stars.
LABEL_ATTRIBUTES = names("aria-label title alt")
RATING = re.compile(
    r"[0-9] ?(?:/|out of|of|von|sur|de|su|van) ?(?:5|10)(?![0-9])|[0-9][ -]?(?:star|stern|étoile)"
    r"|(?:rated|rating|星|評価|つ星のうち)[^0-9]{0,4}[0-9]",
    re.IGNORECASE,
)
# The only addresses that are kept: those that name a term, such as schema.org/InStock.
TERM_ADDRESS = re.compile(r"^https?://schema[.]org/[a-z]+$", re.IGNORECASE)
# Set on a link in place of its address, which may hold a token.
LINK = "href"
# Set on an element whose text shows its line breaks, as in `pre`.
KEEPS_LINES = "keeps-lines"
# Set on an element that a style strikes through. The tags that do so need no mark.
STRUCK = "struck"
STRIKING_TAGS = names("s del strike")
# Set on a tab or accordion that is closed. The `summary` of a `details` shows all the same.
UNOPENED = "unopened"
# Set on a `meta` that stands for a hidden element with markup. Its text is in `content`.
UNDRAWN = "undrawn"
KEPT_METADATA = names(
    "description og:type og:title og:site_name og:description og:url og:brand og:availability"
    " og:price:amount og:price:currency product:price:amount product:price:currency"
    " product:sale_price:amount product:sale_price:currency product:original_price:amount"
    " product:brand product:availability product:condition product:retailer_item_id"
    " book:isbn book:author book:release_date books:isbn books:page_count books:rating:value"
    " books:rating:scale video:duration video:release_date"
    " twitter:label1 twitter:data1 twitter:label2 twitter:data2"
)

# A hidden element is read if it is a panel, its label promises facts, and it is not set aside.
PANEL_NAME = re.compile(r"tabs?[-_]*(?:pane|content|item|body)|accordion|collaps", re.IGNORECASE)
FACTS_LABEL = re.compile(
    r"spec(?!ial)|detail|détail|detalle|dettagli|feature|dimension|measurement|techni|tech |facts"
    r"|(?:product|additional|more) info|description|material|nutrition|ingredient|caract[eé]r"
    r"|仕様|スペック|詳細|概要|(?:商品|製品|基本)(?:情報|説明)|寸法|素材|成分|材料|规格|参数",
    re.IGNORECASE,
)
PERSONAL_LABEL = re.compile(
    r"(?:^|[^a-z])(?:my|your|account|payment|billing|bank|personal|contact|order|login|cookies?)"
    r"(?![a-z])|注文|会員|お客様|支払|口座|アカウント",
    re.IGNORECASE,
)
# Matched against the tag, role, id and classes.
SET_ASIDE_NAME = re.compile(
    r"dialog|modal|pop-?(?:up|over)|quick[-_]?(?:view|shop)|drawer|variant|variation|menu|cart",
    re.IGNORECASE,
)
HTML_SPACE = " \t\n\r\f"
