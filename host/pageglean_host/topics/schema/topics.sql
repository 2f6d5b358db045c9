CREATE TABLE topic_state (
    pages INTEGER NOT NULL,             -- how many are indexed
    changes INTEGER NOT NULL,           -- pages indexed or removed, ever
    changes_regrouped INTEGER NOT NULL, -- how many of them the last regrouping saw
    changes_counted INTEGER NOT NULL,   -- pages indexed up to this change are in the vocabulary
    pages_counted INTEGER NOT NULL,     -- how many those are
    edits INTEGER NOT NULL,             -- the user's edits, ever
    regrouped_at INTEGER,
    changes_in_full_pass INTEGER NOT NULL DEFAULT 0, -- how many the last full regrouping saw
    themes_are_fields INTEGER NOT NULL DEFAULT 0     -- whether it made a theme of each field
);
INSERT INTO topic_state VALUES (0, 0, 0, 0, 0, 0, NULL, 0, 0);

-- A term is a hash of a keyword. Its row goes with the last page that has it.
CREATE TABLE vocabulary (
    term INTEGER PRIMARY KEY,
    pages INTEGER NOT NULL
);

CREATE TABLE page_keywords (
    page_id INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE,
    change INTEGER NOT NULL,            -- topic_state.changes once the page was indexed
    weighed_among INTEGER NOT NULL,     -- topic_state.pages_counted when its rarities were worked out
    vector BLOB NOT NULL,               -- see pageglean.topics.weights
    field_scores BLOB NOT NULL DEFAULT x'' -- see pageglean.topics.fields
);
CREATE INDEX page_keywords_by_change ON page_keywords (change);

CREATE TABLE page_wording (
    page_id INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE,
    passages BLOB NOT NULL,             -- 32-bit hashes, to find what repeats across a site
    spellings BLOB NOT NULL,            -- a line a keyword, compressed with zlib
    subject TEXT NOT NULL DEFAULT ''    -- the title without the site's name
);

-- The inverted lists, of each page's strongest keywords only.
CREATE TABLE postings (
    term INTEGER NOT NULL,
    strength INTEGER NOT NULL,
    page_id INTEGER NOT NULL,
    PRIMARY KEY (term, strength, page_id)
) WITHOUT ROWID;

-- The neighbour graph. A row is written when its page arrives, and renewed by regrouping.
CREATE TABLE page_neighbours (
    page_id INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE,
    neighbours BLOB NOT NULL            -- see pageglean.topics.ranking
);

-- Themes and topics. A topic may have no theme.
CREATE TABLE topics (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    is_theme INTEGER NOT NULL,
    parent INTEGER REFERENCES topics ON DELETE SET NULL,
    label TEXT NOT NULL DEFAULT '',     -- from its pages, unless it has a name or a field
    name TEXT,                          -- the user's label
    hidden INTEGER NOT NULL DEFAULT 0,
    is_edited INTEGER NOT NULL DEFAULT 0, -- if so, regrouping takes no page from it
    last_seen INTEGER NOT NULL DEFAULT 0,
    summary TEXT,                       -- JSON, for groups too large to sum up on demand
    field TEXT,                         -- see pageglean.topics.field_names
    last_page INTEGER NOT NULL DEFAULT 0 -- the newest page stored when the user last edited it
);
CREATE INDEX topics_by_parent ON topics (parent, last_seen);
CREATE INDEX hidden_topics ON topics (id) WHERE hidden;

CREATE TABLE memberships (
    topic_id INTEGER NOT NULL REFERENCES topics ON DELETE CASCADE,
    page_id INTEGER NOT NULL REFERENCES pages ON DELETE CASCADE,
    membership REAL NOT NULL,
    PRIMARY KEY (topic_id, page_id)
) WITHOUT ROWID;
CREATE INDEX memberships_by_page ON memberships (page_id);

-- Pages that the user moved. With no topic, the page is to stay out of all.
CREATE TABLE moved_pages (
    page_id INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE,
    topic_id INTEGER REFERENCES topics ON DELETE CASCADE
);
CREATE INDEX moved_pages_by_topic ON moved_pages (topic_id);

-- The latest edits, for undoing them.
CREATE TABLE topic_undo (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    edited_at INTEGER NOT NULL,
    before BLOB NOT NULL                -- see undoing.py
);

CREATE TRIGGER visit_reaches_topics AFTER INSERT ON visits BEGIN
    UPDATE topics SET last_seen = max(last_seen, new.visited_at)
    WHERE id IN (SELECT topic_id FROM memberships WHERE page_id = new.page_id);
END;

CREATE TRIGGER forgotten_visit_leaves_topics AFTER DELETE ON visits BEGIN
    UPDATE topics SET summary = NULL
    WHERE id IN (SELECT topic_id FROM memberships WHERE page_id = old.page_id);
    UPDATE topic_state SET changes = changes + 1;
END;
