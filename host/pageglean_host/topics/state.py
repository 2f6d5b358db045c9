"""The counters by which indexing, regrouping and editing keep in step."""

from typing import NamedTuple

from apsw import Connection

from pageglean_host.system.clock import now


class State(NamedTuple):
    """The columns of `topic_state`, which the schema explains."""

    pages: int
    changes: int
    changes_regrouped: int
    changes_counted: int
    pages_counted: int
    edits: int
    regrouped_at: int | None
    changes_in_full_pass: int
    themes_are_fields: bool


def read_state(db: Connection) -> State:
    return State(*db.execute(f"SELECT {', '.join(State._fields)} FROM topic_state").get)


def changes_since_regrouping(db: Connection) -> int:
    state = read_state(db)
    return state.changes - state.changes_regrouped


def last_regrouping(db: Connection) -> int | None:
    return read_state(db).regrouped_at


def note_change(db: Connection, pages: int = 0) -> None:
    """A regrouping is now wanted. `pages` is how many more are indexed."""
    db.execute("UPDATE topic_state SET pages = pages + ?, changes = changes + 1", (pages,))


def note_edit(db: Connection) -> None:
    """A regrouping under way must plan again, and open views be drawn again."""
    db.execute("UPDATE topic_state SET edits = edits + 1")


def note_counted(db: Connection, pages: int, up_to_change: int = 0) -> None:
    db.execute(
        "UPDATE topic_state SET pages_counted = pages_counted + ?,"
        " changes_counted = max(changes_counted, ?)",
        (pages, up_to_change),
    )


def note_regrouped(db: Connection, up_to_change: int) -> None:
    query = "UPDATE topic_state SET changes_regrouped = ?, regrouped_at = ?"
    db.execute(query, (up_to_change, now()))


def note_full_pass(db: Connection, up_to_change: int, themes_are_fields: bool) -> None:
    query = "UPDATE topic_state SET changes_in_full_pass = ?, themes_are_fields = ?"
    db.execute(query, (up_to_change, themes_are_fields))


def ask_for_full_pass(db: Connection) -> None:
    """For a change that no page's neighbourhood covers."""
    db.execute("UPDATE topic_state SET changes = changes + 1, changes_in_full_pass = 0")
