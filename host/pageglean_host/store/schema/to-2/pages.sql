ALTER TABLE pages ADD COLUMN role TEXT NOT NULL DEFAULT 'content';
ALTER TABLE pages ADD COLUMN read_with INTEGER NOT NULL DEFAULT 0;
CREATE INDEX pages_by_reading ON pages (read_with);
DROP TABLE unread_pages;

-- Format 1 left stale copies of rows in the file, which only one last rewrite removes.
INSERT OR REPLACE INTO settings VALUES ('unscrubbed', 'true');
