"""Pass a list to SQLite as one parameter."""

import json
from collections.abc import Iterable

IN_LIST = "IN (SELECT value FROM json_each(?))"


def as_json(items: Iterable[int | str]) -> str:
    return json.dumps(list(items))
