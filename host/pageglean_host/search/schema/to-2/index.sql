-- Until the segments are merged, they hold the words of pages that changed or were forgotten.
INSERT INTO search (search) VALUES ('optimize');
INSERT INTO search (search, rank) VALUES ('secure-delete', 1);

CREATE TABLE search_words (
    id INTEGER PRIMARY KEY,
    word TEXT NOT NULL UNIQUE,
    stem TEXT
);
CREATE INDEX search_words_by_stem ON search_words (stem) WHERE stem IS NOT NULL;

CREATE VIRTUAL TABLE search_index USING fts5 (
    title, address, summary, parts, marks, body, content = '', tokenize = 'ascii'
);
INSERT INTO search_index (search_index, rank) VALUES ('secure-delete', 1);

CREATE TABLE search_pages (
    page_id INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE,
    length INTEGER NOT NULL,
    vector BLOB NOT NULL
);

CREATE TABLE search_contents (
    page_id INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE,
    tokens BLOB NOT NULL,
    text BLOB NOT NULL
);

CREATE TABLE search_waiting (
    page_id INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE
);
INSERT INTO search_waiting SELECT id FROM pages;
