"""Put a new page in a topic at once. The next regrouping has the last word."""

from collections import defaultdict

from apsw import Connection

from pageglean.topics.ranking import as_neighbours
from pageglean.topics.similarity import CLOSE, Likeness
from pageglean.topics.weights import Floats, Integers
from pageglean_host.store.lists import as_json
from pageglean_host.topics.members import add_member

_VOTERS = 6
_SHARPNESS = 3
# The page whose link led here counts this many times.
_ORIGIN_VOTES = 2
_LEAST_SHARE_OF_VOTES = 0.3


def join_topic(db: Connection, page_id: int, nearest: Integers, likeness: Likeness[Floats]) -> None:
    """The nearest pages vote with their memberships: for topics, or failing that a theme."""
    voters = dict(as_neighbours(nearest, likeness.closeness())[:_VOTERS].tolist())
    is_moved = db.execute("SELECT 1 FROM moved_pages WHERE page_id = ?", (page_id,)).fetchone()
    if is_moved or max(voters.values(), default=0) < CLOSE:
        return
    query = "SELECT from_page_id FROM visits WHERE page_id = ?"
    origins = {origin for (origin,) in db.execute(query, (page_id,))}
    say = {
        voter: similarity**_SHARPNESS * (_ORIGIN_VOTES if voter in origins else 1)
        for voter, similarity in voters.items()
    }
    votes: dict[tuple[bool, int], float] = defaultdict(float)
    for voter, topic, is_theme, membership in db.execute(
        "SELECT page_id, topic_id, is_theme, membership FROM json_each(?)"
        " CROSS JOIN memberships ON page_id = value JOIN topics ON topics.id = topic_id",
        (as_json(voters),),
    ):
        votes[not is_theme, topic] += say[voter] * membership / sum(say.values())
    winners = [key for key, share in votes.items() if share >= _LEAST_SHARE_OF_VOTES]
    for key in [key for key in winners if key[0]] or winners:
        add_member(db, key[1], page_id, round(votes[key], 2))
