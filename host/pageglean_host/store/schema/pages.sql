-- Times are milliseconds since 1970.

CREATE TABLE pages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,       -- the address without tracking parameters
    url TEXT NOT NULL,              -- the address to reopen
    site TEXT NOT NULL,
    title TEXT NOT NULL,
    kind TEXT NOT NULL DEFAULT '',
    first_seen INTEGER NOT NULL,
    last_seen INTEGER NOT NULL,
    role TEXT NOT NULL DEFAULT 'content',
    read_with INTEGER NOT NULL DEFAULT 0 -- the version of what is derived from it
);
CREATE INDEX pages_by_site ON pages (site);
CREATE INDEX pages_by_time ON pages (last_seen);
CREATE INDEX pages_by_reading ON pages (read_with);

-- A page known only from the browser's history has none.
CREATE TABLE snapshots (
    page_id INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE,
    taken_at INTEGER NOT NULL,      -- the time of the latest visit that showed this content
    data BLOB NOT NULL              -- MessagePack, compressed with zlib
);

CREATE TABLE visits (
    id INTEGER PRIMARY KEY,
    page_id INTEGER NOT NULL REFERENCES pages ON DELETE CASCADE,
    visited_at INTEGER NOT NULL,
    profile TEXT NOT NULL,          -- the browser profile; empty for an imported file
    from_page_id INTEGER REFERENCES pages ON DELETE SET NULL,
    browser_url TEXT,               -- set if the browser's own history has this visit
    UNIQUE (page_id, profile, visited_at)
);
CREATE INDEX visits_by_time ON visits (visited_at);
CREATE INDEX visits_by_origin ON visits (from_page_id) WHERE from_page_id IS NOT NULL;
