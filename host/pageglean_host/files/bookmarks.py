"""Read the bookmarks and history that browsers and Google Takeout export as HTML or JSON."""

import re
from collections.abc import Iterator
from functools import lru_cache
from html.parser import HTMLParser
from typing import Any
from urllib.parse import unquote

from pageglean_host.files.entries import Entry, places_of, plain_name

_DECLARED = re.compile(r"<!DOCTYPE\s+NETSCAPE-Bookmark|<a\s[^<>]*\b(?:add_date|time_added)=", re.I)
_DECLARED_WITHIN = 4000
# Takeout's activity log says what was done with each page.
_ACTIVITY = re.compile(r"^(?:Visited|Watched|Viewed) | (?:にアクセスしました|を視聴しました)$")
_REDIRECT = re.compile(r"https://www\.google\.[a-z.]+/url\?(?:[^#]*&)?q=(http[^&]+)")


def is_bookmarks(html: str) -> bool:
    return _DECLARED.search(html, 0, _DECLARED_WITHIN) is not None


class _Links(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.entries: list[Entry] = []
        self._is_open = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = {name: (value or "").strip() for name, value in attrs}
        self._is_open = (
            bool(values.get("href"))
            if tag == "a"
            else self._is_open and tag not in ("dt", "dd", "li")
        )
        if tag == "a" and self._is_open:
            time = values.get("add_date") or values.get("time_added")
            line = str(self.getpos()[0])
            self.entries.append(Entry(line, values["href"], "", time))

    def handle_endtag(self, tag: str) -> None:
        self._is_open = self._is_open and tag != "a"

    def handle_data(self, data: str) -> None:
        if self._is_open:
            self.entries[-1] = self.entries[-1]._replace(title=self.entries[-1].title + data)


def entries_in_bookmarks(html: str) -> list[Entry]:
    links = _Links()
    links.feed(html)
    links.close()
    return links.entries


def records_in_json(document: object) -> Iterator[dict[str, Any]]:
    """Every object that has an address, at any depth, and every address in a list."""
    if isinstance(document, dict):
        # Takeout lists typed addresses and open tabs beside the history, which has them too.
        document = document.get("Browser History", document)
    waiting = [document]
    while waiting:
        match waiting.pop():
            case dict(record) if isinstance(_part(record, "url"), str):
                yield record
            case dict(record):
                waiting += reversed([v for v in record.values() if isinstance(v, dict | list)])
            case list(items):
                waiting += reversed(items)
            case str(url) if url.startswith(("http://", "https://")):
                yield {"url": url}


def entries_on_line(place: str, record: dict[str, Any]) -> list[Entry]:
    """A line of JSON Lines may be a visit without its page, or a whole export of them."""
    names = {plain_name(name) for name in record}
    if not names.isdisjoint(("html", "content", "body", "text")):
        return []
    found = [entry_of(place, each) for each in records_in_json(record)]
    return found if "url" not in names or any(entry.title for entry in found) else []


def entry_of(place: str, record: dict[str, Any]) -> Entry:
    url, title, time = (_part(record, part) for part in ("url", "title", "time"))
    title = "" if title is None else str(title)
    if "titleUrl" in record:
        title = _ACTIVITY.sub("", title)
        url = unquote(target[1]) if (target := _REDIRECT.match(url)) else url
    return Entry(place, url, title, time)


def _part(record: dict[str, Any], part: str) -> Any:
    values = (record[key] for key in _keys(part, tuple(record)))
    return next((v for v in values if isinstance(v, str | int | float) and v != ""), None)


@lru_cache(maxsize=256)
def _keys(part: str, keys: tuple[str, ...]) -> list[str]:
    return [keys[at] for at in places_of(part, keys)]
