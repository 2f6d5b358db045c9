-- What an import of the browser's history must leave out. See unwanted.py.
CREATE TABLE unwanted (
    salt INTEGER NOT NULL,
    mark INTEGER NOT NULL,          -- four bytes of a keyed hash of an address or site
    until INTEGER NOT NULL,         -- when it was forgotten; 0 for a private page
    PRIMARY KEY (salt, mark)
) WITHOUT ROWID;
