CREATE TABLE pairs (
    page_id INTEGER NOT NULL REFERENCES pages ON DELETE CASCADE,
    position INTEGER NOT NULL,
    subject TEXT NOT NULL,
    attribute TEXT NOT NULL,
    value TEXT NOT NULL,
    origin TEXT NOT NULL,
    confidence REAL NOT NULL,
    concept TEXT NOT NULL,
    PRIMARY KEY (page_id, position)
) WITHOUT ROWID;

-- What a page said on earlier visits. The subject is empty unless the page had several.
CREATE TABLE earlier_values (
    page_id INTEGER NOT NULL REFERENCES pages ON DELETE CASCADE,
    subject TEXT NOT NULL,
    attribute TEXT NOT NULL,
    value TEXT NOT NULL,
    seen_at INTEGER NOT NULL,
    PRIMARY KEY (page_id, subject, attribute, value)
) WITHOUT ROWID;

-- Pairs that a later reading of the page no longer showed.
CREATE TABLE kept_pairs (
    id INTEGER PRIMARY KEY,
    page_id INTEGER NOT NULL REFERENCES pages ON DELETE CASCADE,
    subject TEXT NOT NULL,
    attribute TEXT NOT NULL,
    value TEXT NOT NULL,
    origin TEXT NOT NULL,
    confidence REAL NOT NULL,
    concept TEXT NOT NULL,
    seen_at INTEGER NOT NULL,
    UNIQUE (page_id, attribute, subject, value)
);

-- What only a deleted visit showed goes with it.
CREATE TRIGGER values_of_visit AFTER DELETE ON visits BEGIN
    DELETE FROM earlier_values WHERE (page_id, seen_at) = (old.page_id, old.visited_at);
    DELETE FROM kept_pairs WHERE (page_id, seen_at) = (old.page_id, old.visited_at);
END;

-- "Not a pair", for a whole site.
CREATE TABLE hidden_attributes (
    site TEXT NOT NULL,
    attribute TEXT NOT NULL,
    PRIMARY KEY (site, attribute)
) WITHOUT ROWID;

-- A correction holds for as long as the page shows the value that was corrected.
CREATE TABLE corrected_values (
    page_id INTEGER NOT NULL REFERENCES pages ON DELETE CASCADE,
    attribute TEXT NOT NULL,
    original TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (page_id, attribute, original)
) WITHOUT ROWID;

CREATE TABLE added_pairs (
    id INTEGER PRIMARY KEY,
    page_id INTEGER NOT NULL REFERENCES pages ON DELETE CASCADE,
    attribute TEXT NOT NULL,
    value TEXT NOT NULL,
    UNIQUE (page_id, attribute, value)
);
