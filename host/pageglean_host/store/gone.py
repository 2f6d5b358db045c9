"""Stored pages that their site no longer shows."""

from apsw import Connection


def mark_gone(db: Connection, page_id: int, noticed_at: int) -> None:
    db.execute("INSERT OR IGNORE INTO gone_pages VALUES (?, ?)", (page_id, noticed_at))


def mark_back(db: Connection, page_id: int) -> None:
    db.execute("DELETE FROM gone_pages WHERE page_id = ?", (page_id,))


def gone_since(db: Connection, page_id: int) -> int | None:
    query = "SELECT noticed_at FROM gone_pages WHERE page_id = ?"
    time: int | None = db.execute(query, (page_id,)).get
    return time
