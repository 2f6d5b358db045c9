"""The index of facts. It only names candidates, which are then read."""

import zlib
from collections.abc import Iterable, Sequence

import msgspec
from apsw import Connection

from pageglean.comparison.conditions import Condition
from pageglean.comparison.facts import read_facts
from pageglean.comparison.identity import Mark, identity_of
from pageglean.comparison.quantities import ROUNDING, TEXT, Quantity
from pageglean.comparison.table import columns_of
from pageglean_host.attributes.pairs import edited_pairs
from pageglean_host.search.filters import Filters

# Bounds what a page of statistics costs in time and space.
MOST_PAIRS_INDEXED = 300


def index_facts(db: Connection, page_id: int) -> None:
    """Call inside the transaction that changes a page's pairs, or the user's edits to them."""
    db.execute("DELETE FROM facts WHERE page_id = ?", (page_id,))
    pairs = edited_pairs(db, page_id)
    if not pairs:
        return
    added = [pair for pair in pairs[MOST_PAIRS_INDEXED:] if pair.origin == "user"]
    site = db.execute("SELECT site FROM pages WHERE id = ?", (page_id,)).get
    facts = read_facts(pairs[:MOST_PAIRS_INDEXED] + added, site)
    entries = {
        (_hash(fact.name), _measure(fact.quantity), *fact.quantity.bounds())
        for fact in facts
        if fact.quantity
    }
    texts = {fact.name for fact in facts if fact.label.meaning and fact.label.meaning.kind == TEXT}
    entries.update((_term_of_text(name), 0, 0, 0) for name in texts)
    for column in columns_of([facts]):
        marks = identity_of(column.facts, site, "").marks
        entries.update((_term_of(mark), 0, 0, 0) for mark in marks)
    db.executemany(
        "INSERT INTO facts VALUES (?, ?, ?, ?, ?, ?)",
        ((term, page_id, ordinal, *rest) for ordinal, (term, *rest) in enumerate(sorted(entries))),
    )


def tests_of_page(conditions: Sequence[Condition]) -> list[str]:
    """SQL for a row of `pages`, true of every page that may meet the conditions."""
    return [
        f"EXISTS (SELECT 1 FROM facts WHERE page_id = pages.id AND {_may_satisfy(condition)})"
        for condition in conditions
    ]


def newest_candidates(
    db: Connection, conditions: Sequence[Condition], filters: Filters, limit: int
) -> list[int]:
    tests = [_may_satisfy(conditions[0]), filters.condition(), *tests_of_page(conditions[1:])]
    rows = db.execute(
        "SELECT DISTINCT page_id FROM facts CROSS JOIN pages ON pages.id = page_id"
        f" WHERE {' AND '.join(tests)} ORDER BY page_id DESC LIMIT :limit",
        {**msgspec.structs.asdict(filters), "limit": limit},
    )
    return [page_id for (page_id,) in rows]


def _may_satisfy(condition: Condition) -> str:
    """SQL for a row of `facts`. Only numbers of our own making are written into it."""
    limit = condition.quantity
    if limit is None:
        return f"term = {_term_of_text(condition.name)}"
    least, most = limit.bounds()
    tests = [f"term = {_hash(condition.name)}", f"measure = {_measure(limit)}"]
    if ">" not in condition.operator:
        tests.append(f"low <= {most + abs(most) * ROUNDING!r}")
    if "<" not in condition.operator:
        tests.append(f"high >= {least - abs(least) * ROUNDING!r}")
    return " AND ".join(tests)


def pages_with_attribute(db: Connection, name: str, limit: int) -> list[int]:
    """The newest pages that give a quantity for it."""
    return _pages_with_term(db, _hash(name), limit)


def pages_with_marks(db: Connection, marks: Iterable[Mark], limit: int) -> list[int]:
    """The newest for each mark."""
    found = {page for mark in marks for page in _pages_with_term(db, _term_of(mark), limit)}
    return sorted(found, reverse=True)


def _pages_with_term(db: Connection, term: int, limit: int) -> list[int]:
    query = "SELECT DISTINCT page_id FROM facts WHERE term = ? ORDER BY page_id DESC LIMIT ?"
    return [page_id for (page_id,) in db.execute(query, (term, limit))]


def _term_of_text(name: str) -> int:
    """Says only that the page has the attribute. Full-text search finds the value."""
    return _hash(f"{name}=")


def _term_of(mark: Mark) -> int:
    return _hash(f"{mark.proof}={mark.text}")


def _measure(quantity: Quantity) -> int:
    return _hash(quantity.measure.partition("/")[0]) % 128


def _hash(text: str) -> int:
    """SQLite keeps 31 bits in four bytes."""
    return zlib.crc32(text.encode(errors="replace")) >> 1
