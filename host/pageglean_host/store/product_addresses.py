"""Shops reach one product by many addresses, which all hold its id."""

import re

_SLUG = r"(?:/[^/]+)??"
_REST = r"(?:/.*)?"
# A shop's name, its addresses, and the one path that stands for them. The parameters that follow
# choose a variant, and so stay. The host stays too: two shops never share a page.
_SHOPS = [
    (re.compile(rf"(?:[\w-]+\.)*{name}\.(?:com?\.)?[a-z]{{2,3}}"), re.compile(paths), path, kept)
    for name, paths, path, kept in (
        (
            "amazon",
            rf"(?:/-/\w\w)?{_SLUG}/(?:dp|dp/product|gp/product|gp/aw/d|(?:exec/obidos|o)/ASIN)"
            rf"/(\w{{10}}){_REST}",
            "/dp/{}",
            "",
        ),
        ("ebay", rf"/itm{_SLUG}/(\d{{9,14}})/?", "/itm/{}", "var"),
        ("walmart", rf"/ip{_SLUG}/(\d{{5,14}})/?", "/ip/{}", ""),
        ("target", rf"/p{_SLUG}/-/A-(\d+)/?", "/p/-/A-{}", "preselect"),
        ("bestbuy", rf"/site{_SLUG}/(\d+)\.p", "/site/{}.p", "skuId"),
        (
            "etsy",
            r"(?:/[a-z-]{2,5})?/listing/(\d+)(?:/[^/]*)?",
            "/listing/{}",
            "variation0 variation1",
        ),
        ("aliexpress", rf"/item{_SLUG}/(\d+)\.html", "/item/{}.html", "sku_id"),
        ("steampowered", r"/app/(\d+)(?:/[^/]*)?/?", "/app/{}", "l"),
        ("goodreads", r"/book/show/(\d+)(?:[.-][^/]*)?", "/book/show/{}", ""),
        ("zillow", rf"/homedetails{_SLUG}/(\d+)_zpid/?", "/homedetails/{}_zpid", ""),
    )
]
# Shopify, on any host, shows a product under each collection that it is in.
_IN_COLLECTION = re.compile(r"((?:/[a-z-]{2,5})?)/collections/[^/]+(/products/[^/]+)")


def product_address(host: str, path: str, query: str) -> tuple[str, str]:
    """The path and query that stand for a product's addresses. Others come back as they are."""
    for hosts, paths, lasting, kept in _SHOPS:
        if hosts.fullmatch(host) and (match := paths.fullmatch(path)):
            fields = (f for f in query.split("&") if f.partition("=")[0] in kept.split())
            return lasting.format(match[1]), "&".join(fields)
    match = _IN_COLLECTION.fullmatch(path)
    return (match[1] + match[2] if match else path), query
