ALTER TABLE pairs ADD COLUMN is_unopened INTEGER NOT NULL DEFAULT 0;
ALTER TABLE earlier_values ADD COLUMN is_comparable INTEGER NOT NULL DEFAULT 1;
ALTER TABLE hidden_attributes ADD COLUMN seen_on INTEGER;

ALTER TABLE corrected_values RENAME TO old_corrected_values;
CREATE TABLE corrected_values (
    page_id INTEGER NOT NULL REFERENCES pages ON DELETE CASCADE,
    attribute TEXT NOT NULL,
    original TEXT NOT NULL,
    value TEXT NOT NULL,
    subject TEXT NOT NULL DEFAULT '*',
    PRIMARY KEY (page_id, attribute, original, subject)
) WITHOUT ROWID;
INSERT INTO corrected_values SELECT *, '*' FROM old_corrected_values;
DROP TABLE old_corrected_values;

CREATE TABLE openings (
    page_id INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE,
    seen_at INTEGER NOT NULL,
    data TEXT NOT NULL
);
CREATE TRIGGER opening_of_visit AFTER DELETE ON visits BEGIN
    UPDATE openings SET data = '["",[]]' WHERE (page_id, seen_at) = (old.page_id, old.visited_at);
END;

CREATE TABLE hidden_pairs (
    page_id INTEGER NOT NULL REFERENCES pages ON DELETE CASCADE,
    subject TEXT NOT NULL,
    attribute TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (page_id, subject, attribute, value)
) WITHOUT ROWID;

CREATE TABLE pair_places (
    page_id INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE,
    experience INTEGER NOT NULL,
    spans BLOB NOT NULL
);
