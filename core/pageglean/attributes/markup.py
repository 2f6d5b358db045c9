"""What a page's schema.org markup says of the thing that the page is about."""

import html
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np

from pageglean.attributes.words import squeeze
from pageglean.page.blocks import Blocks
from pageglean.page.blocks_hints import Hint
from pageglean.page.snapshot import Snapshot

# Person and Organization are left out: most sites mark up their owner on every page.
_KINDS = {
    "Product": "product",
    "ProductGroup": "product",
    "IndividualProduct": "product",
    "Book": "book",
    "Movie": "movie",
    "TVSeries": "tv",
    "MusicAlbum": "album",
    "Recipe": "recipe",
    "JobPosting": "job",
    "Event": "event",
    "MusicEvent": "event",
    "Restaurant": "restaurant",
    "Hotel": "hotel",
    "Car": "car",
    "Vehicle": "car",
    "VideoGame": "software",
    "SoftwareApplication": "software",
    "RealEstateListing": "real-estate",
    "SingleFamilyResidence": "real-estate",
    "House": "real-estate",
    "Apartment": "real-estate",
}
_ARTICLES = frozenset({"Article", "NewsArticle", "BlogPosting", "DiscussionForumPosting", "Review"})
# What each property is called, in English and in Japanese.
NAMES = {
    "name": ("Name", "名称"),
    "price": ("Price", "価格"),
    "address": ("Address", "住所"),
    "telephone": ("Phone", "電話番号"),
    "brand": ("Brand", "ブランド"),
    "author": ("Author", "著者"),
    "director": ("Director", "監督"),
    "publisher": ("Publisher", "出版社"),
    "hiringOrganization": ("Employer", "会社名"),
    "model": ("Model", "型番"),
    "mpn": ("Part number", "メーカー型番"),
    "sku": ("SKU", "商品コード"),
    "isbn": ("ISBN", "ISBN"),
    "color": ("Color", "カラー"),
    "material": ("Material", "素材"),
    "recipeYield": ("Servings", "分量"),
    "servesCuisine": ("Cuisine", "ジャンル"),
}
_HOLDERS = ("@graph", "mainEntity", "about", "itemOffered")
_ADDRESS_PARTS = ("streetAddress", "addressLocality", "addressRegion", "postalCode")
_MOST_ITEMS = 200
_MOST_PROPERTIES = 1000
_LONGEST_VALUE = 200

Item = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Markup:
    kind: str
    facts: dict[str, str]
    """By schema.org property."""
    currency: str = ""
    is_article: bool = False


def read_items(snapshot: Snapshot, blocks: Blocks) -> list[Item]:
    return list(islice(_json_ld_items(snapshot), _MOST_ITEMS)) + _microdata_items(blocks)


def may_describe_a_thing(snapshot: Snapshot, items: Sequence[Item]) -> bool:
    """A quick test, which spares most articles the search for their headline."""
    return _is_called_a_product(snapshot) or any(_KINDS.keys() & _types(item) for item in items)


def read_markup(snapshot: Snapshot, items: Sequence[Item], headline: str) -> Markup:
    """Only an item named in the `headline` or title counts: others are adverts, or out of date."""
    is_article = any(_ARTICLES.intersection(_types(item)) for item in items)
    headlines = [text for text in (squeeze(headline), squeeze(snapshot.title)) if len(text) > 2]
    for item in items:
        kind = next((_KINDS[name] for name in _types(item) if name in _KINDS), "")
        name = squeeze(_text(item.get("name") or item.get("title"))) if kind else ""
        is_site = name == squeeze(snapshot.metadata.get("og:site_name", ""))
        if len(name) > 2 and not is_site and any(name in h or h in name for h in headlines):
            offer = _first(item.get("offers")) or _first(
                _first(item.get("hasVariant")).get("offers")
            )
            found = {key: _text(item.get(key)) for key in NAMES} | {
                "name": _text(item.get("name") or item.get("title")),
                "price": _text(offer.get("price") or offer.get("lowPrice") or item.get("price")),
            }
            facts = {key: text for key, text in found.items() if squeeze(text).strip("0")}
            return Markup(kind, facts, _text(offer.get("priceCurrency")), is_article)
    is_product = _is_called_a_product(snapshot)
    title = squeeze(snapshot.metadata.get("og:title", ""))
    is_current = len(squeeze(headline)) > 2 and squeeze(headline) in title
    return Markup("product" if is_product and is_current else "", {}, is_article=is_article)


def _is_called_a_product(snapshot: Snapshot) -> bool:
    """Open Graph says less than schema.org, but many shops have nothing else."""
    return snapshot.metadata.get("og:type") in ("product", "product.item", "og:product")


def _json_ld_items(snapshot: Snapshot) -> Iterator[Item]:
    for script in snapshot.json_ld:
        try:
            text = script.strip().removeprefix("//<![CDATA[").removesuffix("//]]>").strip("; \n")
            waiting = [json.loads(text, strict=False, parse_float=str)]
        except (ValueError, RecursionError):
            continue
        while waiting:
            value = waiting.pop()
            if isinstance(value, list):
                waiting += value[::-1]
            elif isinstance(value, dict):
                yield value
                waiting += [value[key] for key in _HOLDERS if key in value]


def _microdata_items(blocks: Blocks) -> list[Item]:
    tree = blocks.tree
    items: dict[int, Item] = {}
    scopes = tree.hints & Hint.ITEM.value > 0
    if not scopes.any():
        return []
    for scope in np.flatnonzero(scopes)[:_MOST_ITEMS].tolist():
        items[scope] = {"@type": tree.nodes[scope].get("itemtype")}
    owners = tree.nearest(scopes)[tree.parent]
    for element in np.flatnonzero(tree.hints & Hint.PROPERTY.value)[:_MOST_PROPERTIES].tolist():
        node, owner = tree.nodes[element], items.get(owners.item(element))
        if owner is None or (name := node.get("itemprop")) in owner:
            continue
        value = items.get(element) or node.get("content")
        first, stop = blocks.first_in.item(element), blocks.stop_in.item(element)
        if not value and first < stop:
            start, end = blocks.extent(first, stop)
            value = blocks.shown(start, min(end, start + 2 * _LONGEST_VALUE))
        owner[name] = value
    return list(items.values())


def _types(item: Item) -> list[str]:
    types = item.get("@type")
    listed = types if isinstance(types, list) else [types]
    return [name.rpartition("/")[2] for name in listed if isinstance(name, str)]


def _first(value: object) -> Item:
    value = value[0] if isinstance(value, list) and value else value
    return value if isinstance(value, dict) else {}


def _text(value: object) -> str:
    if item := _first(value):
        parts = [item.get(part) for part in _ADDRESS_PARTS if part in item] or [item.get("name")]
        value = ", ".join(part for part in parts if isinstance(part, str) and part)
    elif isinstance(value, list) and value:
        value = value[0]
    if isinstance(value, bool) or not isinstance(value, str | int):
        return ""
    # JSON can spell a lone surrogate, which nothing can store.
    text = " ".join(html.unescape(str(value)).encode(errors="replace").decode().split())
    return text if len(text) <= _LONGEST_VALUE and not text.startswith("http") else ""
