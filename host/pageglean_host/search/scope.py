"""Which pages a forgiving query is asked of: its dates, its sites and the words that it shuns."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import date, datetime, time
from itertools import islice
from typing import Literal, TypeVar

import msgspec
import numpy as np
from apsw import Connection
from numpy.typing import NDArray

from pageglean.search.query import Part, Restriction, query_parts, take_restrictions
from pageglean.search.words import phrase_words
from pageglean_host.search import earlier_index, vocabulary
from pageglean_host.search.entries import IN_TITLE, PageIds, expression, pages_matching
from pageglean_host.search.exact import every_one, spellings_of
from pageglean_host.search.filters import (
    Filters,
    as_site,
    newest_first,
    pages_in_period,
    pages_on_site,
)
from pageglean_host.system.clock import LAST_TIME

Found = TypeVar("Found")
# Pages found by their facts are narrowed afterwards, so this many more are asked for.
_SPARE = 500


class Narrowing(msgspec.Struct):
    """A filter that was read from the query."""

    kind: Literal["period", "site", "not_site", "not_word"]
    text: str
    """As the query has it."""
    value: str
    rest: str
    """The query without it."""
    since: int | None = None
    until: int | None = None


@dataclass
class Scope:
    words: str
    """What is left of the query."""
    filters: Filters
    narrowings: list[Narrowing] = field(default_factory=list)
    excluded: set[int] = field(default_factory=set)

    @property
    def _is_all_in_filters(self) -> bool:
        return not self.excluded and all(each.kind == "period" for each in self.narrowings)

    def is_narrow(self, parts: list[Part]) -> bool:
        is_on_site = self.filters.site or self._values("site")
        return bool(is_on_site) or self.filters.is_dated or any(part.is_quoted for part in parts)

    def allowed(self, db: Connection, parts: list[Part]) -> NDArray[np.bool_]:
        """For each page id, whether the page is within the scope and has every quotation."""
        allowed = self._by_narrowings(db)
        if self.filters.site:
            allowed &= _mask(pages_on_site(db, self.filters.site), len(allowed))
        if self.filters.is_dated:
            allowed &= _mask(pages_in_period(db, self.filters), len(allowed))
        for part in {part for part in parts if part.is_quoted}:
            allowed &= _mask(_pages_with(db, part), len(allowed))
        return allowed

    def newest(self, db: Connection, limit: int) -> list[int]:
        """What a query of nothing but filters finds."""
        if not self.narrowings:
            return []
        return newest_first(db, np.flatnonzero(self.allowed(db, [])).tolist(), self.filters, limit)

    def conditions(self, db: Connection) -> list[str]:
        """SQL for a row of `pages`, for what `filters` does not hold."""
        if self._is_all_in_filters:
            return []
        page_ids = json.dumps(np.flatnonzero(self._by_narrowings(db)).tolist())
        return [f"+pages.id IN (SELECT value FROM json_each('{page_ids}'))"]

    def keep(
        self, db: Connection, find: Callable[[int], Iterable[tuple[int, Found]]], limit: int
    ) -> list[tuple[int, Found]]:
        """Of what `find` gives under `filters` alone, the pages within the scope."""
        if self._is_all_in_filters:
            return list(find(limit))
        allowed = self._by_narrowings(db)
        found = find(limit + len(self.excluded) + _SPARE)
        return list(islice((each for each in found if allowed[each[0]]), limit))

    def _values(self, kind: str) -> list[str]:
        return [each.value for each in self.narrowings if each.kind == kind]

    def _by_narrowings(self, db: Connection) -> NDArray[np.bool_]:
        size = (db.execute("SELECT max(id) FROM pages").get or 0) + 1
        sites = self._values("site")
        allowed = np.full(size, not sites)
        for site in sites:
            allowed[pages_on_site(db, site)] = True
        allowed[list(self.excluded)] = False
        for site in self._values("not_site"):
            allowed[pages_on_site(db, site)] = False
        for text in self._values("not_word"):
            for part in query_parts(text):
                allowed[_pages_with(db, part)] = False
        return allowed


def read_scope(db: Connection, text: str, filters: Filters, today: date) -> Scope:
    words, restrictions = take_restrictions(text, today, lambda phrase: _is_a_title(db, phrase))
    narrowings = list(map(_narrowing, restrictions))
    since = max([filters.since, *(each.since or 0 for each in narrowings)])
    until = min([filters.until, *(each.until for each in narrowings if each.until is not None)])
    return Scope(words, Filters(site=filters.site, since=since, until=until), narrowings)


def _narrowing(restriction: Restriction) -> Narrowing:
    kind, text, value, rest, (first, last) = restriction
    return Narrowing(
        kind,
        text,
        as_site(value) if kind in ("site", "not_site") else value,
        rest,
        _time_of(first, time.min) if first else None,
        _time_of(last, time.max) if last else None,
    )


def _time_of(day: date, moment: time) -> int:
    """By the computer's own clock. Not every system can tell the time of a distant day."""
    if not 1971 <= day.year < 3000:
        return 0 if day.year < 1971 else LAST_TIME
    return int(datetime.combine(day, moment).timestamp() * 1000)


def _is_a_title(db: Connection, text: str) -> bool:
    words = phrase_words(text)
    if not (phrase := vocabulary.as_phrases(db, [words]).get(words)):
        return False
    marked, in_order = expression([phrase], IN_TITLE), expression([phrase])
    return len(pages_matching(db, f"({marked}) AND title: ({in_order})", 1)) > 0


def _pages_with(db: Connection, part: Part) -> PageIds:
    waiting = earlier_index.pages_with(db, part.text, -1)
    query = every_one(db, [spellings_of(db, part)])
    return np.concatenate([pages_matching(db, query), waiting]) if query else waiting


def _mask(page_ids: PageIds | list[int], size: int) -> NDArray[np.bool_]:
    mask = np.zeros(size, np.bool_)
    mask[page_ids] = True
    return mask
