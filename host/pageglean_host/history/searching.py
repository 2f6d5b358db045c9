"""Find stored pages by their words and their facts."""

import time
from collections.abc import Sequence
from datetime import date
from functools import partial
from typing import NamedTuple

import msgspec
from apsw import Connection

from pageglean.page.text import plain_text
from pageglean.search.contents import page_words
from pageglean.search.passages import Passage, Sought, best_passage
from pageglean.search.query import LONGEST_QUERY, query_parts, tidy
from pageglean_host.comparison.fact_search import pages_with_facts, understand
from pageglean_host.search import earlier_index
from pageglean_host.search.entries import index_page, read_text
from pageglean_host.search.exact import exact_matches
from pageglean_host.search.filters import Filters, latest_visit
from pageglean_host.search.ranking import rank
from pageglean_host.search.scope import Narrowing, Scope, read_scope
from pageglean_host.store.database import reading, transaction
from pageglean_host.store.pages import Page, get_page, load_snapshot
from pageglean_host.system.clock import now
from pageglean_host.system.errors import HostError
from pageglean_host.topics.hiding import hidden_pages

# After an upgrade, a search indexes this many waiting pages itself rather than do without.
_FEW_WAITING = 100
_CATCHING_UP_SECONDS = 3
_HIDDEN_AT_A_TIME = 500


class Hit(msgspec.Struct):
    page: Page
    snippet: list[str]
    """Pieces that alternate between plain and matching, beginning with a plain one."""
    anchors: list[str]
    """Text to scroll to, as the page has it. The first that is found is the best."""
    visited_at: int
    """The latest visit within the search's dates."""
    is_loose: bool = False
    missing: list[str] = []
    """The query's words that the page has in no form."""


class Findings(msgspec.Struct):
    hits: list[Hit]
    narrowings: list[Narrowing] = []
    conditions: list[str] = []
    """On facts, as they were understood."""
    corrections: dict[str, str] = {}
    """What was taken for each word that seems mistyped or unfinished."""
    left_out: list[str] = []
    """Words that no hit has."""
    waiting: int = 0
    """How many pages are yet to be indexed after an upgrade."""
    has_reversed_dates: bool = False
    has_hidden: bool = False
    """Whether pages of hidden topics were left out."""


class _Found(NamedTuple):
    page_id: int
    sought: Sequence[Sought] = ()
    is_loose: bool = False
    missing: Sequence[str] = ()
    pairs: Sequence[str] = ()
    """In place of a passage, the facts that it was found by."""


def search_pages(db: Connection, text: str, filters: Filters, offset: int, limit: int) -> list[Hit]:
    """Only pages with every word, and nothing in `text` is a filter."""
    return find_pages(db, text, filters, offset, limit, is_exact=True, reads_filters=False).hits


def find_pages(
    db: Connection,
    text: str,
    filters: Filters,
    offset: int,
    limit: int,
    *,
    is_exact: bool = False,
    reads_filters: bool = True,
    shows_hidden: bool = True,
) -> Findings:
    if len(text) > LONGEST_QUERY:
        message = f"A search may have {LONGEST_QUERY:,} characters, and this has {len(text):,}."
        raise HostError("invalid_request", message)
    _catch_up(db)
    with reading(db):
        today = date.fromtimestamp(now() / 1000)
        scope = (
            read_scope(db, text, filters, today) if reads_filters else Scope(tidy(text), filters)
        )
        if scope.filters.since > scope.filters.until:
            return Findings([], scope.narrowings, has_reversed_dates=True)
        found, findings = _find(db, scope, is_exact, offset + limit)
        while not shows_hidden and hidden_pages(db, (each.page_id for each in found)):
            many, _ = _find(db, scope, is_exact, offset + limit + _HIDDEN_AT_A_TIME)
            scope.excluded |= hidden_pages(db, (each.page_id for each in (*found, *many)))
            found, findings = _find(db, scope, is_exact, offset + limit)
        findings.hits = [_hit(db, each, scope.filters) for each in found[offset:]]
        findings.narrowings = scope.narrowings
        findings.waiting = earlier_index.count_waiting(db)
        findings.has_hidden = bool(scope.excluded)
        return findings


def _find(
    db: Connection, scope: Scope, is_exact: bool, limit: int
) -> tuple[list[_Found], Findings]:
    """The pages, and what else there is to tell."""
    query, parts = understand(db, scope.words), query_parts(scope.words)
    if query.conditions:
        with_facts = partial(pages_with_facts, db, query, scope.filters)
        found = [
            _Found(page_id, pairs=pairs) for page_id, pairs in scope.keep(db, with_facts, limit)
        ]
        return found, Findings([], conditions=list(map(str, query.conditions)))
    if not parts:
        return list(map(_Found, scope.newest(db, limit))), Findings([])
    if is_exact:
        matches = exact_matches(db, scope.words, scope.filters, limit, scope.conditions(db))
        return [_Found(page_id, matches.sought) for page_id in matches.page_ids], Findings([])
    ranking = rank(db, parts, scope.allowed(db, parts), scope.is_narrow(parts), limit)
    found = [_Found(p.page_id, p.sought, p.is_loose, p.missing) for p in ranking.pages]
    return found, Findings([], corrections=ranking.corrections, left_out=ranking.left_out)


def _hit(db: Connection, found: _Found, filters: Filters) -> Hit:
    page = get_page(db, found.page_id)
    if found.pairs:
        passage = Passage(list(found.pairs), list(found.pairs[1:2]))
    else:
        passage = best_passage(_text_of(db, page.id), found.sought)
    visit = latest_visit(db, page.id, filters) if filters.is_dated else None
    return Hit(page, *passage, visit or page.last_seen, found.is_loose, list(found.missing))


def _text_of(db: Connection, page_id: int) -> str:
    text = read_text(db, page_id)
    return plain_text(load_snapshot(db, page_id)) if text is None else text


def _catch_up(db: Connection) -> None:
    """Upkeep rereads an upgraded store, but a search need not wait for that."""
    waiting = earlier_index.waiting_pages(db, _FEW_WAITING + 1)
    if len(waiting) > _FEW_WAITING and earlier_index.is_in_use(db):
        return
    end = time.monotonic() + _CATCHING_UP_SECONDS
    while waiting and time.monotonic() < end:
        with transaction(db):
            for page_id in earlier_index.waiting_pages(db, _FEW_WAITING):
                page = page_words(get_page(db, page_id).url, load_snapshot(db, page_id))
                index_page(db, page_id, page)
        waiting = earlier_index.waiting_pages(db, 1)
