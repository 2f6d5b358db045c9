"""Which addresses are one page, and what must not be kept of them."""

import re
from urllib.parse import SplitResult, quote, unquote, urlsplit

from pageglean_host.errors import HostError

LONGEST_ADDRESS = 16_384

_TRACKING_PARAMETER = re.compile(
    r"utm_\w+|pk_(?:campaign|kwd|source|medium)|mtm_\w+|hsa_\w+|pd_rd_\w+|pf_rd_\w+|_hs\w+|__hs\w+"
    r"|[a-z]*clid|gclsrc|[gw]braid|gad_\w+|srsltid|_ga|_gl|mc_[ce]id|mkt_tok|igsh(?:id)?"
    r"|ref_(?:src|url)?|vero_\w+|oly_\w+|s_kwcid|s_cid|sc_cid|scid|spm|cmpid|ncid|icid",
    re.IGNORECASE,
)
_SECRET_PARAMETER = re.compile(
    r"(?:^|[\W_])(?:pass(?:word|wd|code)?|pwd|auth|authorization|jwt|otp|sig|nonce|ticket|sso"
    r"|e-?mail)$|token|secret|signature|credential|api[-_]?key|access[-_]?key|auth[-_]?(?:key|code)"
    r"|sess(?:ion)?[-_]?(?:id|key)?$|^saml|^code_(?:verifier|challenge)$",
    re.IGNORECASE,
)
# `?code=7203` is a company and `?state=ohio` a place; a long value is what marks a secret.
_SECRET_WHEN_LONG = frozenset({"code", "state", "key", "sid", "hash", "reset", "invite"})
_SECRET_LENGTH = 16
_WEB_TOKEN = re.compile(r"eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*")
_SESSION_IN_PATH = re.compile(r";jsessionid=[^/;]*", re.IGNORECASE)
_SECRET_IN_PATH = re.compile(
    r"(/(?:reset|verify|confirm|activate|invite|token|magic|unsubscribe)\w{0,8}(?:[-_]\w{4,8})?/)"
    r"(?=[^/]*\d)(?![a-z]+-[a-z]+-[a-z]+-)[\w.=-]{16,}",
    re.IGNORECASE,
)
_DEFAULT_PORTS = {"http": 80, "https": 443}
_KEPT_UNESCAPED = "%/:=&?~#+!$,;'@()*[]"


def page_key(url: str) -> str:
    """What identifies the page at `url`. It is for comparing, and may not open."""
    parts = _split(url)
    host = _ascii_host(parts.hostname or "")
    if parts.port not in (None, _DEFAULT_PORTS.get(parts.scheme)):
        host += f":{parts.port}"
    key = f"{parts.scheme}://{host}{parts.path or '/'}{_real_query(parts.query)}"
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
    path = _SECRET_IN_PATH.sub(r"\1", _SESSION_IN_PATH.sub("", _WEB_TOKEN.sub("", parts.path)))
    route, mark, route_query = parts.fragment.partition("?")
    route = _SECRET_IN_PATH.sub(r"\1", _public_parameters(route))
    cleaned = parts._replace(
        netloc=parts.netloc.rpartition("@")[2],
        path=path,
        query=_public_parameters(parts.query),
        fragment=route + mark + _public_parameters(route_query),
    )
    return url if cleaned == parts else cleaned.geturl()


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


def _untracked(query: str) -> list[str]:
    fields = filter(None, query.split("&"))
    return [field for field in fields if not _TRACKING_PARAMETER.fullmatch(_name(field))]


def _real_query(query: str) -> str:
    fields = sorted(_untracked(query), key=_name)
    return "?" + "&".join(fields) if fields else ""


def _name(field: str) -> str:
    return unquote(field.partition("=")[0])


def _public_parameters(query: str) -> str:
    return "&".join(field for field in query.split("&") if not _is_secret(field))


def _is_secret(field: str) -> bool:
    name, value = _name(field).lower(), unquote(field.partition("=")[2])
    if _WEB_TOKEN.search(unquote(field)):
        return True
    if name in _SECRET_WHEN_LONG:
        return len(value) >= _SECRET_LENGTH
    # A parameter can hold a whole address to return to, with secrets of its own.
    inner = re.split("[?&#]", value)[1:20]
    return bool(value and _SECRET_PARAMETER.search(name)) or any(map(_is_secret, inner))
