"""Keep the pages of hidden topics, and the searches that found them, out of every other list."""

from collections.abc import Iterable

from apsw import Connection

from pageglean_host.store.database import reading
from pageglean_host.store.lists import IN_LIST, as_json
from pageglean_host.store.visits import ListedVisit, recent_visits
from pageglean_host.topics import groups


def hidden_pages(db: Connection, page_ids: Iterable[int]) -> set[int]:
    """Those among them that must not be shown."""
    if not groups.has_hidden_groups(db):
        return set()
    # This brings in the readers of words, which a list with nothing to hide does not need.
    from pageglean_host.topics.trails import pages_found_by

    page_ids = list(page_ids)
    query = f"SELECT id FROM pages WHERE role = 'results' AND id {IN_LIST}"
    results = [page_id for (page_id,) in db.execute(query, (as_json(page_ids),))]
    searches = {own for own in results if groups.hidden_among(db, pages_found_by(db, own))}
    return searches | groups.hidden_among(db, page_ids)


def shown_visits(db: Connection, limit: int, before: tuple[int, int] | None) -> list[ListedVisit]:
    """As `recent_visits`, less those to hidden pages."""
    shown: list[ListedVisit] = []
    with reading(db):
        while len(shown) < limit:
            visits = recent_visits(db, limit, before=before, page_id=None)
            origins = [visit.came_from for visit in visits if visit.came_from]
            hidden = hidden_pages(db, {page.id for page in [*origins, *(v.page for v in visits)]})
            for visit in visits:
                if visit.came_from and visit.came_from.id in hidden:
                    visit.came_from = None
            shown += [visit for visit in visits if visit.page.id not in hidden]
            if len(visits) < limit:
                break
            before = (visits[-1].visited_at, visits[-1].id)
    return shown[:limit]
