-- Groups, and so the user's edits, stay as they are. Rereading fills the new columns of pages.
ALTER TABLE page_keywords ADD COLUMN field_scores BLOB NOT NULL DEFAULT x'';
ALTER TABLE page_wording ADD COLUMN subject TEXT NOT NULL DEFAULT '';
ALTER TABLE topic_state ADD COLUMN changes_in_full_pass INTEGER NOT NULL DEFAULT 0;
ALTER TABLE topic_state ADD COLUMN themes_are_fields INTEGER NOT NULL DEFAULT 0;

-- Nothing would now take a search out of a label when its page is forgotten.
UPDATE topics SET label = '' WHERE search_page NOT NULL OR name NOT NULL;
ALTER TABLE topics DROP COLUMN search_page;
ALTER TABLE topics ADD COLUMN field TEXT;
ALTER TABLE topics ADD COLUMN last_page INTEGER NOT NULL DEFAULT 0;
UPDATE topics SET last_page = (SELECT coalesce(max(id), 0) FROM pages) WHERE is_edited;
CREATE INDEX hidden_topics ON topics (id) WHERE hidden;

CREATE TABLE topic_undo (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    edited_at INTEGER NOT NULL,
    before BLOB NOT NULL
);
