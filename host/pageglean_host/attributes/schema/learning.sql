-- What the tables on stored pages said. All of it can be rebuilt from the snapshots.

CREATE TABLE learned_records (
    id INTEGER PRIMARY KEY,
    page_id INTEGER NOT NULL REFERENCES pages ON DELETE CASCADE,
    site TEXT NOT NULL,
    pairs TEXT NOT NULL             -- JSON: a list of [attribute, value]
);
CREATE INDEX learned_records_by_page ON learned_records (page_id);
CREATE INDEX learned_records_by_site ON learned_records (site);

-- A site has only a few rows for each attribute, so that it cannot outweigh the others.
CREATE TABLE learned_attributes (
    key TEXT NOT NULL,
    site TEXT NOT NULL,
    page_id INTEGER NOT NULL,
    record_id INTEGER NOT NULL REFERENCES learned_records ON DELETE CASCADE,
    PRIMARY KEY (key, site, page_id)
) WITHOUT ROWID;
CREATE INDEX learned_attributes_by_record ON learned_attributes (record_id);
