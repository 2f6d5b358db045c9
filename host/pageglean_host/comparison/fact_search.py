"""Find pages by conditions on their facts, alone or with words."""

from collections.abc import Iterator, Sequence

import msgspec
from apsw import Connection

from pageglean.comparison.conditions import Condition, Query, read_query
from pageglean.comparison.facts import usual_unit
from pageglean.comparison.table import bare_label, columns_of
from pageglean_host.comparison.fact_index import may_satisfy, pages_with_attribute
from pageglean_host.comparison.stored_facts import load_facts
from pageglean_host.search.index import Filters, matching_pages
from pageglean_host.search.terms import query_parts

_PAGES_READ_FOR_A_UNIT = 9
# Candidates that turn out not to match cost a reading each, so a search gives up after these.
_MOST_MISSES = 2000


def understand(db: Connection, text: str) -> Query:
    """A number without a unit takes the one that the newest pages use for that attribute."""

    def unit_of(name: str) -> str | None:
        pages = pages_with_attribute(db, name, _PAGES_READ_FOR_A_UNIT)
        return usual_unit([fact for page in pages for fact in load_facts(db, page).facts], name)

    return read_query(text, unit_of)


def pages_with_facts(
    db: Connection, query: Query, filters: Filters, limit: int
) -> Iterator[tuple[int, list[str]]]:
    """Up to `limit` pages, each with the matching pairs as a snippet."""
    found = 0
    for page_id in _candidates(db, query, filters, limit + _MOST_MISSES):
        if snippet := _matching_pairs(db, page_id, query.conditions):
            yield page_id, snippet
            found += 1
            if found == limit:
                return


def _candidates(db: Connection, query: Query, filters: Filters, limit: int) -> list[int]:
    """Best first if there are words, and otherwise newest first."""
    tests = list(map(may_satisfy, query.conditions))
    texts = [each.value for each in query.conditions if not each.quantity]
    also = [f"EXISTS (SELECT 1 FROM facts WHERE page_id = pages.id AND {test})" for test in tests]
    if parts := query_parts(" ".join([query.words, *texts])):
        return matching_pages(db, parts, filters, limit, also)
    rows = db.execute(
        "SELECT DISTINCT page_id FROM facts CROSS JOIN pages ON pages.id = page_id WHERE "
        + " AND ".join([tests[0], filters.condition(), *also[1:]])
        + " ORDER BY page_id DESC LIMIT :limit",
        {**msgspec.structs.asdict(filters), "limit": limit},
    )
    return [page_id for (page_id,) in rows]


def _matching_pairs(db: Connection, page_id: int, conditions: Sequence[Condition]) -> list[str]:
    """One subject must meet every condition: the light model's weight, not the big one's RAM."""
    pieces: list[str] = []
    for column in columns_of([load_facts(db, page_id).facts]):
        found = [next(filter(each.holds_for, column.facts), None) for each in conditions]
        if all(found):
            pairs = {fact.pair.position: fact.pair for fact in found if fact}
            lead = f"{column.subject}: " if column.subject else ""
            for pair in pairs.values():
                pieces += [f"{' · ' * bool(pieces)}{lead}{bare_label(pair.attribute)} ", pair.value]
                lead = ""
    return pieces
