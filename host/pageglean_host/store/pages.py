"""Pages and their snapshots."""

import zlib

import msgspec
from apsw import Connection

from pageglean.page.snapshot import NO_PARENT, Node, Snapshot
from pageglean_host.store.addresses import page_key, site_of, without_secrets
from pageglean_host.system.errors import HostError

_DECODER = msgspec.msgpack.Decoder(Snapshot)
# 40% less time than the default, for 6% more bytes.
_COMPRESSION_LEVEL = 3
PAGE_COLUMNS = "pages.id, url, site, pages.title, kind, first_seen, last_seen"


class Page(msgspec.Struct):
    id: int
    url: str
    site: str
    title: str
    kind: str
    first_seen: int
    last_seen: int


def page_id_of_key(db: Connection, key: str) -> int | None:
    row = db.execute("SELECT id FROM pages WHERE key = ?", (key,)).fetchone()
    return int(row[0]) if row else None


def find_page(db: Connection, url: str) -> int | None:
    """The id of the page at `url`, if it is stored. What is no address is not stored."""
    try:
        return page_id_of_key(db, page_key(url)) or page_id_of_key(
            db, page_key(without_secrets(url))
        )
    except HostError:
        return None


def get_page(db: Connection, page_id: int) -> Page:
    row = db.execute(f"SELECT {PAGE_COLUMNS} FROM pages WHERE id = ?", (page_id,)).fetchone()
    if row is None:
        raise HostError("not_found", "That page is no longer stored.")
    return Page(*row)


def count_pages(db: Connection) -> int:
    return int(db.execute("SELECT count(*) FROM pages").fetchone()[0])


def pages_of_site(db: Connection, site: str) -> list[int]:
    query = f"SELECT id FROM pages WHERE {ON_SITE}"
    return [page_id for (page_id,) in db.execute(query, {"site": site})]


# Holds for the pages of `:site` and of its subdomains.
ON_SITE = "substr('.' || site, -length(:site) - 1) = '.' || :site"


def add_page(db: Connection, url: str, title: str, seen_at: int) -> int:
    row = db.execute(
        "INSERT INTO pages (key, url, site, title, first_seen, last_seen)"
        " VALUES (?, ?, ?, ?, ?, ?) RETURNING id",
        (page_key(url), url, site_of(url), title, seen_at, seen_at),
    ).fetchone()
    return int(row[0])


def pack(snapshot: Snapshot) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(snapshot), _COMPRESSION_LEVEL)


def unpack(data: bytes) -> Snapshot:
    try:
        return _DECODER.decode(zlib.decompress(data))
    except (zlib.error, msgspec.DecodeError, TypeError):
        raise HostError("store_damaged", "A stored page is damaged.") from None


def title_only(title: str) -> Snapshot:
    return Snapshot([Node(NO_PARENT, "body")], title)


def load_snapshot(db: Connection, page_id: int) -> Snapshot:
    """The page as last seen. One known only from the browser's history has just its title."""
    stored = stored_snapshot(db, page_id)
    return unpack(stored[1]) if stored else title_only(get_page(db, page_id).title)


def stored_snapshot(db: Connection, page_id: int) -> tuple[int, bytes] | None:
    """When the page's snapshot was taken, and its packed form."""
    query = "SELECT taken_at, data FROM snapshots WHERE page_id = ?"
    row = db.execute(query, (page_id,)).fetchone()
    return (row[0], row[1]) if row else None


def save_snapshot(db: Connection, page_id: int, taken_at: int, data: bytes) -> None:
    db.execute("INSERT OR REPLACE INTO snapshots VALUES (?, ?, ?)", (page_id, taken_at, data))
