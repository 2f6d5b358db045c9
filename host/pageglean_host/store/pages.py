"""Pages and their snapshots."""

import zlib
from collections.abc import Iterable

import msgspec
from apsw import Connection

from pageglean.page.snapshot import NO_PARENT, Node, Snapshot
from pageglean_host.store.addresses import page_key, site_of, without_secrets
from pageglean_host.store.lists import IN_LIST, as_json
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
        keys = page_key(url, by_product=False), page_key(url), page_key(without_secrets(url))
        return next(filter(None, (page_id_of_key(db, key) for key in dict.fromkeys(keys))), None)
    except HostError:
        return None


def get_page(db: Connection, page_id: int) -> Page:
    row = db.execute(f"SELECT {PAGE_COLUMNS} FROM pages WHERE id = ?", (page_id,)).fetchone()
    if row is None:
        raise HostError("not_found", "That page is no longer stored.")
    return Page(*row)


def count_pages(db: Connection) -> int:
    return int(db.execute("SELECT count(*) FROM pages").get)


def count_sites(db: Connection) -> int:
    return int(db.execute("SELECT count(DISTINCT site) FROM pages WHERE site != ''").get)


def has_pages(db: Connection) -> bool:
    return bool(db.execute("SELECT 1 FROM pages LIMIT 1").get)


def all_page_ids(db: Connection) -> list[int]:
    return [page_id for (page_id,) in db.execute("SELECT id FROM pages ORDER BY id")]


def page_ids_after(db: Connection, page_id: int, limit: int) -> list[int]:
    query = "SELECT id FROM pages WHERE id > ? ORDER BY id LIMIT ?"
    return [found for (found,) in db.execute(query, (page_id, limit))]


def stored_among(db: Connection, page_ids: Iterable[int]) -> list[int]:
    rows = db.execute(f"SELECT id FROM pages WHERE id {IN_LIST}", (as_json(page_ids),))
    return [page_id for (page_id,) in rows]


def last_seen_of(db: Connection, page_ids: Iterable[int]) -> dict[int, int]:
    return dict(
        db.execute(f"SELECT id, last_seen FROM pages WHERE id {IN_LIST}", (as_json(page_ids),))
    )


def sizes_by_age(db: Connection) -> list[tuple[int, int]]:
    """Each page and the bytes of its snapshot, beginning with the one seen longest ago."""
    query = (
        "SELECT id, coalesce(length(data), 0) FROM pages"
        " LEFT JOIN snapshots ON page_id = id ORDER BY last_seen, id"
    )
    return list(db.execute(query))


def pages_of_site(db: Connection, site: str) -> list[int]:
    query = f"SELECT id FROM pages WHERE {ON_SITE}"
    return [page_id for (page_id,) in db.execute(query, {"site": site})]


# Holds for the pages of `:site` and of its subdomains.
ON_SITE = "substr('.' || site, -length(:site) - 1) = '.' || :site"


def add_page(db: Connection, url: str, title: str, seen_at: int) -> int:
    db.execute(
        "INSERT INTO pages (key, url, site, title, first_seen, last_seen)"
        " VALUES (?, ?, ?, ?, ?, ?)",
        (page_key(url), url, site_of(url), title, seen_at, seen_at),
    )
    return db.last_insert_rowid()


def delete_pages(db: Connection, page_ids: Iterable[int]) -> None:
    db.execute(f"DELETE FROM pages WHERE id {IN_LIST}", (as_json(page_ids),))


def set_url(db: Connection, page_id: int, url: str) -> None:
    db.execute("UPDATE pages SET url = ? WHERE id = ?", (url, page_id))


def move_to_address(db: Connection, page_id: int, url: str) -> None:
    """If another page is there already, both stay, and a visit goes to the other."""
    key = page_key(url)
    if page_id_of_key(db, key) not in (None, page_id):
        key += f"#:~:{page_id}"
    db.execute("UPDATE pages SET key = ?, url = ? WHERE id = ?", (key, url, page_id))


def describe(db: Connection, page_id: int, title: str, role: str) -> None:
    db.execute("UPDATE pages SET title = ?, role = ? WHERE id = ?", (title, role, page_id))


def set_kind(db: Connection, page_id: int, kind: str) -> None:
    db.execute("UPDATE pages SET kind = ? WHERE id = ?", (kind, page_id))


def set_dates(db: Connection, page_id: int, first_seen: int, last_seen: int) -> None:
    query = "UPDATE pages SET first_seen = ?, last_seen = ? WHERE id = ?"
    db.execute(query, (first_seen, last_seen, page_id))


def widen_dates(db: Connection, page_id: int, seen_at: int) -> None:
    db.execute(
        "UPDATE pages SET first_seen = min(first_seen, :at), last_seen = max(last_seen, :at)"
        " WHERE id = :id",
        {"at": seen_at, "id": page_id},
    )


def read_with(db: Connection, page_id: int) -> int | None:
    """The version of what is derived from the page, if it is stored."""
    version: int | None = db.execute("SELECT read_with FROM pages WHERE id = ?", (page_id,)).get
    return version


def set_read_with(db: Connection, page_id: int, version: int) -> None:
    db.execute("UPDATE pages SET read_with = ? WHERE id = ?", (version, page_id))


def mark_unread(db: Connection, page_ids: Iterable[int]) -> None:
    """Have everything derived from these pages again."""
    db.execute(f"UPDATE pages SET read_with = 0 WHERE id {IN_LIST}", (as_json(page_ids),))


def read_before(db: Connection, version: int) -> list[int]:
    """The last seen come first."""
    query = "SELECT id FROM pages WHERE read_with < ? ORDER BY +last_seen DESC, id DESC"
    return [page_id for (page_id,) in db.execute(query, (version,))]


def count_read_before(db: Connection, version: int) -> int:
    return int(db.execute("SELECT count(*) FROM pages WHERE read_with < ?", (version,)).get)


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


def snapshot_time(db: Connection, page_id: int) -> int | None:
    time: int | None = db.execute(
        "SELECT taken_at FROM snapshots WHERE page_id = ?", (page_id,)
    ).get
    return time


def save_snapshot(db: Connection, page_id: int, taken_at: int, data: bytes) -> None:
    # Unlike replacing the row, this leaves alone the blocks of a snapshot that is the same.
    db.execute(
        "INSERT INTO snapshots VALUES (?1, ?2, ?3)"
        " ON CONFLICT DO UPDATE SET taken_at = ?2, data = ?3",
        (page_id, taken_at, data),
    )
