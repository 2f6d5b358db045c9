ALTER TABLE pages ADD COLUMN role TEXT NOT NULL DEFAULT 'content';
ALTER TABLE pages ADD COLUMN read_with INTEGER NOT NULL DEFAULT 0;
CREATE INDEX pages_by_reading ON pages (read_with);
DROP TABLE unread_pages;

-- The system's SQLite left stale copies of rows in the file, which only a rewrite removes.
INSERT OR REPLACE INTO settings VALUES ('rewrite_pending', 'true');
