"""Take the site's name out of a page's title."""

import re
from collections.abc import Iterable
from functools import lru_cache

from pageglean.page.sites import owners_labels

_LONGEST_TITLE = 300
_SEPARATOR = re.compile(r"\s+[-–—:·•»/]+\s+|\s*[|｜]\s*")
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
# What follows the last bar is the site's name, unless it is as long as a subject would be.
_NAME_AFTER_BAR = re.compile(r"[|｜]\s*([^|｜]{1,30})$")
_LEADING_HOST = re.compile(r"([\w-]+)(?:\.[a-z]{2,}){1,2}: (?=\S)")
_TRAILING_NAME = re.compile(r"(?<=\S) at (.{3,30})$")
# A name may have this many letters more than its host, as "BBC News" has over bbc.com.
_MOST_ADDED_LETTERS = 8


def subject_of_title(
    title: str, site: str = "", site_name: str = "", titles_of_site: Iterable[str] = ()
) -> str:
    """ "Sourdough basics | Crumb" gives "Sourdough basics". A title that is only a name stays."""
    names = {_letters(site_name), *map(_letters, owners_labels(site))} - {"", "www"}
    title = _without_attached_name(title[:_LONGEST_TITLE], names)
    parts = _parts(title)
    if len(parts) < 2:
        return title
    dropped = {part for part in parts if _is_name(part, names)}
    if not dropped and (match := _NAME_AFTER_BAR.search(title)):
        dropped.add(match[1])
    for other in map(_parts, titles_of_site):
        # "Aster 14 - Specs" and "Aster 14 - Reviews" share their subject, so only endings count.
        if len(other) > 1 and other[0] != parts[0] and other[-1] == parts[-1]:
            dropped.add(parts[-1])
    return " | ".join([part for part in parts if part not in dropped] or parts)


def _without_attached_name(title: str, names: set[str]) -> str:
    """As in "Shop.example: Kettle" and "Kettle at Shop & Co"."""
    if (start := _LEADING_HOST.match(title)) and _letters(start[1]) in names:
        return title[start.end() :]
    if (end := _TRAILING_NAME.search(title)) and any(
        _letters(end[1]).startswith(name) for name in names if len(name) > 3
    ):
        return title[: end.start()]
    return title


@lru_cache(maxsize=256)
def _parts(title: str) -> tuple[str, ...]:
    return tuple(part for part in _SEPARATOR.split(title[:_LONGEST_TITLE]) if part.strip())


def _is_name(part: str, names: set[str]) -> bool:
    letters = _letters(part)
    initials = "".join(word[0] for word in part.lower().split())
    return initials in names or any(
        name == letters
        or (len(name) > 2 and name in letters and len(letters) <= len(name) + _MOST_ADDED_LETTERS)
        for name in names
    )


def _letters(text: str) -> str:
    return _NOT_ALPHANUMERIC.sub("", text.lower())
