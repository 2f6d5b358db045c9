-- The text itself is in the snapshots. See terms.py for what is indexed.
CREATE VIRTUAL TABLE search USING fts5 (
    title, body, content = '', tokenize = 'porter unicode61 remove_diacritics 2'
);
INSERT INTO search (search, rank) VALUES ('secure-delete', 1);
