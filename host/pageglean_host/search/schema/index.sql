-- Every word that some page has. It is the only place where the index holds letters.
CREATE TABLE search_words (
    id INTEGER PRIMARY KEY,
    word TEXT NOT NULL UNIQUE,
    stem TEXT                       -- Porter's, unless that is the word itself
);
CREATE INDEX search_words_by_stem ON search_words (stem) WHERE stem IS NOT NULL;

-- Its tokens are numbers that stand for words: see entries.py.
CREATE VIRTUAL TABLE search_index USING fts5 (
    title, address, summary, parts, marks, body, content = '', tokenize = 'ascii'
);
INSERT INTO search_index (search_index, rank) VALUES ('secure-delete', 1);

CREATE TABLE search_pages (
    page_id INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE,
    length INTEGER NOT NULL,        -- of the body, in tokens
    vector BLOB NOT NULL            -- what the page is about, a signed byte for each dimension
);

-- Both are compressed with zlib.
CREATE TABLE search_contents (
    page_id INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE,
    tokens BLOB NOT NULL,           -- those given to search_index, a zero after each column,
                                    -- as 32-bit little-endian numbers
    text BLOB NOT NULL              -- for snippets
);

-- Pages from a store of format 1 that are not yet in search_index: see earlier_index.py.
CREATE TABLE search_waiting (
    page_id INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE
);

-- Format 1's index, which is empty once no page is waiting.
CREATE VIRTUAL TABLE search USING fts5 (
    title, body, content = '', tokenize = 'porter unicode61 remove_diacritics 2'
);
INSERT INTO search (search, rank) VALUES ('secure-delete', 1);
