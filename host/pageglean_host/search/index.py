"""Full-text search over titles and text."""

from collections.abc import Sequence
from contextlib import suppress

import msgspec
from apsw import Connection

from pageglean.page.snapshot import Snapshot
from pageglean.page.text import plain_text
from pageglean_host.search.terms import index_terms, match_expressions
from pageglean_host.store.addresses import site_named
from pageglean_host.store.pages import ON_SITE, load_snapshot
from pageglean_host.system.clock import LAST_TIME, Time
from pageglean_host.system.errors import HostError

_TITLE_WEIGHT = 8.0
# Ranking costs time for each match, so a common word is ranked among its newest pages only.
_MOST_RANKED = 2000


class Filters(msgspec.Struct, kw_only=True):
    site: str = ""
    since: Time = 0
    until: Time = LAST_TIME

    def __post_init__(self) -> None:
        # What is no site, such as one half typed, matches no page.
        with suppress(HostError):
            self.site = self.site and site_named(self.site)

    def condition(self) -> str:
        """SQL that holds for a row of `pages`, given these fields as named parameters."""
        conditions = [ON_SITE] if self.site else ["TRUE"]
        if (self.since, self.until) != (0, LAST_TIME):
            conditions.append(
                "EXISTS (SELECT 1 FROM visits"
                " WHERE page_id = pages.id AND +visited_at BETWEEN :since AND :until)"
            )
        return " AND ".join(conditions)


def add_to_index(db: Connection, page_id: int, snapshot: Snapshot) -> None:
    db.execute("INSERT INTO search (rowid, title, body) VALUES (?, ?, ?)", _row(page_id, snapshot))


def remove_from_index(db: Connection, page_id: int) -> None:
    """Call this while the snapshot that was indexed is still stored."""
    if db.execute("SELECT 1 FROM search WHERE rowid = ?", (page_id,)).fetchone():
        db.execute(
            "INSERT INTO search (search, rowid, title, body) VALUES ('delete', ?, ?, ?)",
            _row(page_id, load_snapshot(db, page_id)),
        )


def _row(page_id: int, snapshot: Snapshot) -> tuple[int, str, str]:
    return page_id, index_terms(snapshot.title), index_terms(plain_text(snapshot))


def matching_pages(
    db: Connection, parts: list[str], filters: Filters, limit: int, also: Sequence[str] = ()
) -> list[int]:
    """Page ids, best first: pages with the words as one phrase come before the others.

    `also` is further SQL that must hold for the row of `pages`.
    """
    found: dict[int, None] = {}
    for expression in match_expressions(parts):
        rows = db.execute(
            f"SELECT id FROM (SELECT pages.id, bm25(search, {_TITLE_WEIGHT}, 1.0) AS score"
            " FROM search CROSS JOIN pages ON pages.id = search.rowid"
            f" WHERE search MATCH :expression AND {' AND '.join([filters.condition(), *also])}"
            " ORDER BY search.rowid DESC LIMIT :ranked) ORDER BY score, id DESC LIMIT :limit",
            {
                **msgspec.structs.asdict(filters),
                "expression": expression,
                "ranked": max(limit, _MOST_RANKED),
                "limit": limit,
            },
        )
        found.update((page_id, None) for (page_id,) in rows)
        if len(found) >= limit:
            break
    return list(found)[:limit]
