-- The user's choices and the host's notes to itself. Values are JSON.
CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;

-- A rule covers the site's subdomains too.
CREATE TABLE site_rules (
    site TEXT NOT NULL,
    rule TEXT NOT NULL,
    PRIMARY KEY (site, rule)
) WITHOUT ROWID;
