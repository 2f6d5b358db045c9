"""Put a new page in a topic at once. The next regrouping has the last word."""

from collections import defaultdict

import numpy as np
from apsw import Connection

from pageglean.topics.ranking import as_neighbours
from pageglean.topics.settings import LIKENESS, RANKING
from pageglean.topics.similarity import likeness_to
from pageglean.topics.weights import Vector
from pageglean_host.topics import groups
from pageglean_host.topics import keyword_index as index
from pageglean_host.topics.graph import save_neighbours
from pageglean_host.topics.moves import is_moved
from pageglean_host.topics.settings import JOINING


def place_page(db: Connection, page_id: int, vector: Vector) -> None:
    """Find its neighbours by a quick search, and a topic if it has none."""
    found = index.candidates(db, vector, keywords=10, depth=24, limit=RANKING.neighbours + 5)
    others = index.load_vectors(db, (other for other in found if other != page_id))
    nearest, likeness = np.array(list(others), int), likeness_to(vector, list(others.values()))
    save_neighbours(db, {page_id: as_neighbours(nearest, likeness.similarity())})
    if not groups.places_of(db, [page_id]) and not is_moved(db, page_id):
        closeness = likeness.closeness()
        _join(db, page_id, dict(as_neighbours(nearest, closeness)[: JOINING.voters].tolist()))


def _join(db: Connection, page_id: int, voters: dict[int, float]) -> None:
    """The nearest pages vote with their memberships: for topics, or failing that a theme."""
    if max(voters.values(), default=0) < LIKENESS.close:
        return
    query = "SELECT from_page_id FROM visits WHERE page_id = ?"
    origins = {origin for (origin,) in db.execute(query, (page_id,))}
    say = {
        voter: closeness**JOINING.sharpness * (JOINING.origin_votes if voter in origins else 1)
        for voter, closeness in voters.items()
    }
    votes: dict[int, float] = defaultdict(float)
    for place in groups.places_of(db, voters):
        votes[place.group] += say[place.page_id] * place.membership / sum(say.values())
    chosen = (key for key, share in votes.items() if share >= JOINING.least_share_of_votes)
    winners = {
        key: group for key, group in groups.get_groups(db, chosen).items() if group.admits(page_id)
    }
    for key in [key for key, group in winners.items() if not group.is_theme] or winners:
        groups.add_member(db, key, page_id, min(round(votes[key], 2), 1))
