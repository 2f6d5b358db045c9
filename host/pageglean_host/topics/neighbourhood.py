"""The pages whose topics a few changed pages may alter."""

from collections.abc import Mapping

import numpy as np
from apsw import Connection

from pageglean.topics.ranking import Neighbours, as_neighbours
from pageglean.topics.settings import GRAPH, LIKENESS, TOPICS
from pageglean.topics.similarity import likeness_to
from pageglean.topics.weights import Vector
from pageglean_host.topics import groups
from pageglean_host.topics import keyword_index as index
from pageglean_host.topics.settings import REGROUPING
from pageglean_host.topics.steps import steps_to


def neighbourhood(db: Connection, changed: Mapping[int, Vector]) -> set[int]:
    """These pages, those close to them or read just before, and the topics of the very closest."""
    near, closest = {*changed, *(before for before, _ in steps_to(db, changed))}, set(changed)
    for page_id, vector in changed.items():
        row = _nearest(db, page_id, vector)
        near.update(row["page"][row["similarity"] >= TOPICS.least_similarity].tolist())
        row = row[: REGROUPING.neighbours_reopened]
        closest.update(row["page"][row["similarity"] >= LIKENESS.close].tolist())
    strongest = {
        place.page_id: place.group
        for place in reversed(groups.places_of(db, closest))
        if not place.is_theme
    }
    for topic in set(strongest.values()):
        members = groups.some_members(db, topic, REGROUPING.largest_topic_reopened + 1)
        near.update(members if len(members) <= REGROUPING.largest_topic_reopened else ())
    return near


def _nearest(db: Connection, page_id: int, vector: Vector) -> Neighbours:
    found = index.candidates(db, vector, keywords=24, depth=64, limit=GRAPH.candidates)
    others = index.load_vectors(db, (other for other in found if other != page_id))
    closeness = likeness_to(vector, list(others.values())).closeness()
    return as_neighbours(np.array(list(others), int), closeness)[: TOPICS.neighbours]
