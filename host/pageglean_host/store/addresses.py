"""Which addresses are one page, and what must not be kept of them."""

import re
import zlib
from functools import lru_cache
from urllib.parse import SplitResult, quote, unquote, urlsplit

from pageglean_host.store.product_addresses import product_address
from pageglean_host.store.secret_addresses import secrets_in_address
from pageglean_host.system.errors import HostError

LONGEST_ADDRESS = 16_384

_TRACKING_PARAMETER = re.compile(
    r"utm_\w+|pk_(?:campaign|kwd|source|medium)|mtm_\w+|hsa_\w+|pd_rd_\w+|pf_rd_\w+|_hs\w+|__hs\w+"
    r"|[a-z]*clid|gclsrc|[gw]braid|gad_\w+|srsltid|_ga|_gl|mc_[ce]id|mkt_tok|igsh(?:id)?"
    r"|ref_(?:src|url)?|vero_\w+|oly_\w+|s_kwcid|sc_cid|spm|xtor|gsc\.tab",
    re.IGNORECASE,
)
# With a number, `scid` is as likely a subcategory, and `cmpid` a company.
_TRACKING_UNLESS_NUMBER = frozenset({"s_cid", "scid", "cmpid", "ncid", "icid"})
# These sites give a page another address each time. The first group is the path that stays.
_CHANGING_ADDRESSES = [
    (re.compile(r"www\.amazon\.[a-z.]{2,6}(?:/[^/]+)??(/dp/\w{10})(?:/.*)?"), ""),
    (re.compile(r"(?:www|m)\.youtube\.com(/watch)"), "v"),
    (re.compile(r"www\.google\.[a-z.]{2,6}(/search)"), "q start tbm tbs udm"),
]
_DEFAULT_PORTS = {"http": 80, "https": 443}
_KEPT_UNESCAPED = "%/:=&?~#+!$,;'@()*[]"


@lru_cache(maxsize=8)  # Recording a page asks several times.
def page_key(url: str, *, by_product: bool = True) -> str:
    """What identifies the page at `url`. It is for comparing, and may not open.

    Pages that format 1 stored have the key that is not `by_product`.
    """
    parts = _split(url)
    host = _ascii_host(parts.hostname or "")
    if parts.port not in (None, _DEFAULT_PORTS.get(parts.scheme)):
        host += f":{parts.port}"
    path, query = _lasting_parts(host, parts.path or "/", parts.query)
    if by_product:
        path, query = product_address(host, path, query)
    key = f"{parts.scheme}://{host}{path}{_real_query(query)}"
    route, _, route_query = parts.fragment.partition(":~:")[0].partition("?")
    if route.startswith("!") or "/" in route or "=" in route:
        route = "&".join(_untracked(route))
        key += ("" if route in ("", "/", "!", "!/") else f"#{route}") + _real_query(route_query)
    return quote(key, safe=_KEPT_UNESCAPED)


def site_of(url: str) -> str:
    """The host without `www.`, or the empty string for a file."""
    return _ascii_host(_split(url).hostname or "").removeprefix("www.")


def site_named(text: str) -> str:
    """The site that a person means by a host name or a whole address."""
    name = text.strip().removeprefix("*.")
    site = site_of(name if "://" in name else f"https://{name}")
    if not re.fullmatch(r"[\w:.-]+", site):
        raise HostError("invalid_request", f"{text!r} is not a site. Write it like example.com.")
    return site


def site_and_parents(site: str) -> list[str]:
    """`a.example.com`, `example.com`, `com`: every name whose rule covers `site`."""
    labels = site.split(".")
    return [".".join(labels[start:]) for start in range(len(labels))]


def without_secrets(url: str) -> str:
    """`url` less its user name, password, tokens and session ids, and otherwise as it was."""
    parts = _split(url)
    if "@" in parts.netloc:
        url = parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()
    if parts.scheme == "file" or not (spans := list(secrets_in_address(url))):
        return url
    marked = list(url)
    for start, end in spans:
        marked[start:end] = "\0" * (end - start)
    # A parameter takes one of its separators with it.
    url = re.sub(r"(?<=[?&#;])(?:\0+[&;])+", "", "".join(marked))
    return re.sub(r"[?&#;]\0+(?![^/?&#;])|\0+", "", url)


def browser_address(url: str) -> str:
    """How a visit names the browser's history entry, which may hold a secret that it may not.

    Two bytes of checksum tell such entries apart, and are too few to give the secret away.
    """
    address = without_secrets(url)
    if address == url:
        return url
    return f"{address}{'' if '#' in address else '#'}:~:{zlib.crc32(url.encode()) & 0xFFFF:x}"


def _split(url: str) -> SplitResult:
    if len(url) > LONGEST_ADDRESS:
        raise HostError("invalid_request", f"the address is over {LONGEST_ADDRESS:,} characters")
    try:
        parts = urlsplit(url.strip())
        _ = parts.port
    except ValueError as error:
        raise HostError("invalid_request", f"the address is malformed ({error})") from None
    if not parts.scheme:
        raise HostError("invalid_request", "the address has no scheme, such as https://")
    return parts


def _ascii_host(host: str) -> str:
    host = host.rstrip(".")
    try:
        return host if host.isascii() else host.encode("idna").decode()
    except UnicodeError:
        return host


def _lasting_parts(host: str, path: str, query: str) -> tuple[str, str]:
    for pattern, names in _CHANGING_ADDRESSES:
        if match := pattern.fullmatch(host + path):
            fields = (field for field in query.split("&") if _name(field) in names.split())
            return match[1], "&".join(fields)
    return path, query


def _untracked(query: str) -> list[str]:
    return [field for field in query.split("&") if field and not _is_tracking(field)]


def _is_tracking(field: str) -> bool:
    if _name(field).lower() in _TRACKING_UNLESS_NUMBER:
        return not field.partition("=")[2].isdecimal()
    return bool(_TRACKING_PARAMETER.fullmatch(_name(field)))


def _real_query(query: str) -> str:
    fields = sorted(_untracked(query), key=_name)
    return "?" + "&".join(fields) if fields else ""


def _name(field: str) -> str:
    return unquote(field.partition("=")[0])
