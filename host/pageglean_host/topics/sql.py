"""Pass lists to SQLite."""

import json
from collections.abc import Iterable


def as_json(numbers: Iterable[int]) -> str:
    """A list as one parameter, for `json_each`."""
    return json.dumps(list(numbers))
