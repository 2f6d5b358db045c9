"""How much the store holds."""

from apsw import Connection

from pageglean_host.attributes.pairs import count_pairs
from pageglean_host.store.pages import count_pages, count_sites
from pageglean_host.store.visits import count_visits
from pageglean_host.topics.listing import count_topics


def stored_counts(db: Connection) -> dict[str, int]:
    return {
        "pages": count_pages(db),
        "sites": count_sites(db),
        "visits": count_visits(db),
        "pairs": count_pairs(db),
        "themes": count_topics(db, themes=True),
        "topics": count_topics(db, themes=False),
    }
