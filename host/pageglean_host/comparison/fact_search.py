"""Find pages by conditions on their facts, alone or with words."""

from collections.abc import Iterator, Sequence

from apsw import Connection

from pageglean.comparison.conditions import Condition, Query, read_query
from pageglean.comparison.facts import usual_unit
from pageglean.comparison.table import bare_label, columns_of
from pageglean_host.comparison.fact_index import (
    newest_candidates,
    pages_with_attribute,
    tests_of_page,
)
from pageglean_host.comparison.stored_facts import load_facts
from pageglean_host.search.exact import has_words, matching_pages
from pageglean_host.search.filters import Filters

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
    texts = [each.value for each in query.conditions if not each.quantity]
    if has_words(words := " ".join([query.words, *texts])):
        return matching_pages(db, words, filters, limit, tests_of_page(query.conditions))
    return newest_candidates(db, query.conditions, filters, limit)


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
