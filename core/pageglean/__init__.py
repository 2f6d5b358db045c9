"""Attributes, keywords, similarity and topics of web pages. No database, browser or printing.

The names in `__all__` are the library, which docs/library.md describes. The modules are internal.
"""

from typing import TYPE_CHECKING

__all__ = [
    "Group",
    "Keyword",
    "Pair",
    "UnreadablePageError",
    "extract_keywords",
    "extract_pairs",
    "group_pages",
    "similarity",
]

if TYPE_CHECKING:
    from pageglean.attributes.pair import Pair
    from pageglean.errors import UnreadablePageError
    from pageglean.library import (
        Group,
        Keyword,
        extract_keywords,
        extract_pairs,
        group_pages,
        similarity,
    )
else:
    # Loaded on first use: the host imports this package, and must greet the browser at once.
    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from importlib import import_module

        return getattr(import_module("pageglean.library"), name)

    def __dir__():
        return __all__
