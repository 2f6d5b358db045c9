-- Finds the pages worth reading for a condition or an identifier. Rebuilt from the pairs.
CREATE TABLE facts (
    term INTEGER NOT NULL,          -- a hash of an attribute's name, or of an identifier
    page_id INTEGER NOT NULL REFERENCES pages ON DELETE CASCADE,
    ordinal INTEGER NOT NULL,
    measure INTEGER NOT NULL,       -- a hash of the kind of quantity, or of the currency
    low REAL NOT NULL,              -- in the base unit
    high REAL NOT NULL,
    PRIMARY KEY (term, page_id, ordinal)
) WITHOUT ROWID;
CREATE INDEX facts_by_page ON facts (page_id);
