-- Pages whose address showed an error or a wall at the latest visit. Their earlier copy is kept.
CREATE TABLE gone_pages (
    page_id INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE,
    noticed_at INTEGER NOT NULL
);
