CREATE TABLE pairs (
    page_id INTEGER NOT NULL REFERENCES pages ON DELETE CASCADE,
    position INTEGER NOT NULL,
    subject TEXT NOT NULL,
    attribute TEXT NOT NULL,
    value TEXT NOT NULL,
    origin TEXT NOT NULL,
    confidence REAL NOT NULL,
    concept TEXT NOT NULL,
    is_unopened INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (page_id, position)
) WITHOUT ROWID;

-- Where the pairs stand in the snapshot, for highlighting it again: see places.py.
CREATE TABLE pair_places (
    page_id INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE,
    experience INTEGER NOT NULL,
    spans BLOB NOT NULL
);

-- What a page said on earlier visits. The subject is empty unless the page had several.
CREATE TABLE earlier_values (
    page_id INTEGER NOT NULL REFERENCES pages ON DELETE CASCADE,
    subject TEXT NOT NULL,
    attribute TEXT NOT NULL,
    value TEXT NOT NULL,
    seen_at INTEGER NOT NULL,
    is_comparable INTEGER NOT NULL DEFAULT 1,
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

-- What a page showed before another variant was chosen in its latest visit, as JSON.
CREATE TABLE openings (
    page_id INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE,
    seen_at INTEGER NOT NULL,
    data TEXT NOT NULL
);
CREATE TRIGGER opening_of_visit AFTER DELETE ON visits BEGIN
    UPDATE openings SET data = '["",[]]' WHERE (page_id, seen_at) = (old.page_id, old.visited_at);
END;

-- "Not a pair".
CREATE TABLE hidden_pairs (
    page_id INTEGER NOT NULL REFERENCES pages ON DELETE CASCADE,
    subject TEXT NOT NULL,
    attribute TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (page_id, subject, attribute, value)
) WITHOUT ROWID;

-- Hidden on a whole site. `seen_on` is a page that has the attribute, if one is known.
CREATE TABLE hidden_attributes (
    site TEXT NOT NULL,
    attribute TEXT NOT NULL,
    seen_on INTEGER,
    PRIMARY KEY (site, attribute)
) WITHOUT ROWID;

-- A correction holds for as long as the page shows the value that was corrected. The subject
-- '*' stands for every subject.
CREATE TABLE corrected_values (
    page_id INTEGER NOT NULL REFERENCES pages ON DELETE CASCADE,
    attribute TEXT NOT NULL,
    original TEXT NOT NULL,
    value TEXT NOT NULL,
    subject TEXT NOT NULL DEFAULT '*',
    PRIMARY KEY (page_id, attribute, original, subject)
) WITHOUT ROWID;

CREATE TABLE added_pairs (
    id INTEGER PRIMARY KEY,
    page_id INTEGER NOT NULL REFERENCES pages ON DELETE CASCADE,
    attribute TEXT NOT NULL,
    value TEXT NOT NULL,
    UNIQUE (page_id, attribute, value)
);
