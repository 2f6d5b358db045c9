"""The pages that the user moved, each to a topic or out of all."""

from collections.abc import Iterable, Mapping

from apsw import Connection

from pageglean_host.store.lists import IN_LIST, as_json

Moves = dict[int, int | None]


def all_moves(db: Connection) -> Moves:
    return dict(db.execute("SELECT page_id, topic_id FROM moved_pages"))


def is_moved(db: Connection, page_id: int) -> bool:
    return bool(db.execute("SELECT 1 FROM moved_pages WHERE page_id = ?", (page_id,)).get)


def keys_moved_to(db: Connection, group: int | None) -> list[str]:
    query = "SELECT key FROM moved_pages JOIN pages ON id = page_id WHERE topic_id IS ? ORDER BY 1"
    return [key for (key,) in db.execute(query, (group,))]


def save_moves(db: Connection, moves: Mapping[int, int | None]) -> None:
    db.executemany("INSERT OR REPLACE INTO moved_pages VALUES (?, ?)", moves.items())


def drop_moves(db: Connection, page_ids: Iterable[int]) -> None:
    db.execute(f"DELETE FROM moved_pages WHERE page_id {IN_LIST}", (as_json(page_ids),))


def redirect_moves(db: Connection, group: int, to: int) -> None:
    db.execute("UPDATE moved_pages SET topic_id = ? WHERE topic_id = ?", (to, group))
