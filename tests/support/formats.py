"""What a store holds, in a form that outlasts its schema. scripts/record_fixtures.py saves it."""

import hashlib
import json
from contextlib import closing
from pathlib import Path

import msgspec

from pageglean_host.store.opening import open_store
from pageglean_host.store.pages import unpack
from support.stores import assert_sound, user_data

FIXTURES = Path(__file__).parents[1] / "host/store/formats"


def contents():
    """A list for each row of the user's data, beginning with its kind."""
    with closing(open_store()) as db:
        assert_sound(db)
        data = user_data(db)
    data["settings"] = msgspec.structs.asdict(data["settings"]).items()
    data["snapshots"] = [(key, at, _digest(packed)) for key, at, packed in data["snapshots"]]
    return json.loads(json.dumps([[kind, *row] for kind, rows in data.items() for row in rows]))


def given_by_the_user(rows):
    """Without what a better model would rightly change: pairs, and which pages join a topic."""
    names = {tuple(row[:3]) for row in rows if row[0] == "named topics"}
    others = [row for row in rows if row[0] not in ("pairs", "named topics")]
    return others + sorted(map(list, names))


def _digest(packed):
    nodes = [(node.parent, node.tag, node.text) for node in unpack(packed).nodes]
    return hashlib.sha256(json.dumps(nodes).encode()).hexdigest()[:16]
