"""Tell a page that has changed from one that has gone. Many sites answer both with status 200."""

from typing import Literal

from apsw import Connection

from pageglean.page.role import page_role
from pageglean.page.snapshot import Snapshot
from pageglean_host.store import pages

_OBSTACLES = ("error", "wall")
# An application shows this little while it loads, and may never show more.
_MOST_BYTES_OF_A_BLANK = 150
_LEAST_BYTES_WORTH_KEEPING = 1000


def loss_by_replacing(
    db: Connection, page_id: int, url: str, new: Snapshot
) -> Literal["gone", "blank"] | None:
    """Why `new` must not replace the page's stored copy, if it must not."""
    is_obstacle = page_role(new, url) in _OBSTACLES
    is_blank = _size(_texts(new)) <= _MOST_BYTES_OF_A_BLANK
    if not (is_obstacle or is_blank) or not (stored := pages.stored_snapshot(db, page_id)):
        return None
    old = pages.unpack(stored[1])
    if page_role(old, url) in _OBSTACLES:
        return None
    before = _texts(old)
    if is_obstacle:
        return None if before <= _texts(new) else "gone"
    return "blank" if _size(before) >= _LEAST_BYTES_WORTH_KEEPING else None


def _texts(snapshot: Snapshot) -> set[str]:
    return {node.text.strip() for node in snapshot.nodes}


def _size(texts: set[str]) -> int:
    return sum(len(text.encode(errors="replace")) for text in texts)
