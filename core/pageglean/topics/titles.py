"""Take the site's name out of a page's title."""

import re
from collections.abc import Iterable
from functools import lru_cache

_LONGEST_TITLE = 300
_SEPARATOR = re.compile(r"\s+[-–—:·•»/]+\s+|\s*[|｜]\s*")
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
# What follows the last bar is the site's name, unless it is as long as a subject would be.
_NAME_AFTER_BAR = re.compile(r"[|｜]\s*([^|｜]{1,30})$")
# A name may have this many letters more than its host, as "BBC News" has over bbc.com.
_MOST_ADDED_LETTERS = 8


def subject_of_title(
    title: str, site: str = "", site_name: str = "", titles_of_site: Iterable[str] = ()
) -> str:
    """ "Sourdough basics | Crumb" gives "Sourdough basics". A title that is only a name stays."""
    parts = _parts(title)
    if len(parts) < 2:
        return title[:_LONGEST_TITLE]
    names = {_letters(site_name), *map(_letters, site.split(".")[:-1])} - {"", "www"}
    dropped = {part for part in parts if _is_name(part, names)}
    if not dropped and (match := _NAME_AFTER_BAR.search(title[:_LONGEST_TITLE])):
        dropped.add(match[1])
    for other in map(_parts, titles_of_site):
        # "Aster 14 - Specs" and "Aster 14 - Reviews" share their subject, so only endings count.
        if len(other) > 1 and other[0] != parts[0] and other[-1] == parts[-1]:
            dropped.add(parts[-1])
    return " | ".join([part for part in parts if part not in dropped] or parts)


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
