"""Tell sites apart by the public-suffix list, which comes with its library and is never fetched."""

from functools import cache, lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from publicsuffixlist import PublicSuffixList


@lru_cache(maxsize=4096)
def domain_of(host: str) -> str:
    """The name that one owner registered, and so the same for all of their hosts.

    `shop.example.co.jp` gives `example.co.jp`, but `ann.github.io` and `192.0.2.1` stay whole.
    """
    is_address = ":" in host or host.rpartition(".")[2].isdecimal()
    if is_address or host.count(".") < 2:
        return host
    return _suffixes("xn--" in host).privatesuffix(host) or host


def owners_labels(host: str) -> list[str]:
    """The parts of the name that its owner chose: `shop` and `example` in `shop.example.co.jp`."""
    return host.split(".")[: host.count(".") - domain_of(host).count(".") + 1]


@cache
def _suffixes(with_punycode: bool) -> "PublicSuffixList":
    """Working out every rule's Punycode is most of the time that loading takes."""
    from publicsuffixlist import PublicSuffixList

    return PublicSuffixList(accept_encoded_idn=with_punycode)
