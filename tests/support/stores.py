"""Pages to store, and ways to look into a store that do not go through the product's queries."""

import os
import random
import subprocess
import zlib
from contextlib import closing, suppress

from pageglean.page.html_reader import read_html
from pageglean_host.attributes import pair_edits
from pageglean_host.history.recording import record_page
from pageglean_host.history.rereading import bring_topics_up_to_date
from pageglean_host.store import rules, settings
from pageglean_host.store.database import connect, transaction
from pageglean_host.store.pages import find_page
from pageglean_host.store.visits import Visit
from pageglean_host.system.clock import now
from pageglean_host.topics import edits

SUBJECTS = (
    "telescope mirror planet eyepiece comet nebula orbit tripod",
    "bread flour dough oven yeast crust loaf starter",
    "hive honey queen pollen nectar swarm wax colony",
)
_USER_DATA = {
    "pages": "SELECT key, url, site, title, first_seen, last_seen FROM pages",
    "snapshots": "SELECT key, taken_at, data FROM snapshots JOIN pages ON id = page_id",
    "visits": "SELECT p.key, visited_at, profile, browser_url, origin.key FROM visits"
    " JOIN pages p ON p.id = page_id LEFT JOIN pages origin ON origin.id = from_page_id",
    "rules": "SELECT * FROM site_rules",
    "hidden": "SELECT site, attribute FROM hidden_attributes",
    "named topics": "SELECT name, hidden, key FROM topics JOIN memberships ON topic_id = topics.id"
    " JOIN pages ON pages.id = page_id WHERE name NOT NULL",
    "moved": "SELECT key FROM moved_pages JOIN pages ON id = page_id",
    **{
        table: f"SELECT key, {columns} FROM {table} JOIN pages ON pages.id = page_id"
        for table, columns in {
            "pairs": "attribute, value",
            "kept_pairs": "attribute, value, seen_at",
            "earlier_values": "attribute, value, seen_at",
            "corrected_values": "attribute, original, value",
            "added_pairs": "attribute, value",
        }.items()
    },
}


def address(number):
    return f"https://site{number % 7}.example/{number}"


def article(number, *, words=60, **facts):
    """A page on one of three subjects, with a table, and a word that no other page has."""
    chooser, vocabulary = random.Random(number), SUBJECTS[number % 3].split()
    facts = facts or {"Weight": f"{number + 1} kg", "Price": f"${number + 10}", "Color": "Red"}
    rows = "".join(f"<tr><th>{name}<td>{value}" for name, value in facts.items())
    text = " ".join(
        f"The {chooser.choice(vocabulary)} has {chooser.random():.9f}." for _ in range(words)
    )
    return f"<title>{vocabulary[0]} notes</title><p>{text} serial{number}x</p><table>{rows}</table>"


def store_page(db, url, html, at=None, referrer=""):
    return record_page(db, Visit(url, at or now(), "test", referrer, url), read_html(html)).page_id


def fill(db, count=24):
    """A history with every kind of thing that a user can lose."""
    start = 1_700_000_000_000
    with transaction(db):
        for n in range(count):
            store_page(db, address(n), article(n), start + n * 3_600_000, address(n - 3))
    changed = article(0, Weight="7 kg", Price="$10")
    first = store_page(db, address(0), changed, start + count * 3_600_000)
    bring_topics_up_to_date(db)
    pair_edits.correct_value(db, first, "Weight", "7 kg", "7.5 kg")
    pair_edits.add_pair(db, first, "備考", "予備")
    pair_edits.hide_attribute(db, "site1.example", "Color", hidden=True)
    [topic] = db.execute("SELECT topic_id FROM memberships WHERE page_id = ?", (first,)).fetchone()
    edits.rename_topic(db, topic, "Stargazing")
    edits.move_page(db, find_page(db, address(1)), None)
    rules.set_site_rule(db, "bank.example", "block")
    settings.change_settings(db, {"highlights": False})


def user_data(db):
    """All that cannot be rebuilt, and the pairs, free of row ids."""
    found = {name: sorted(db.execute(query), key=repr) for name, query in _USER_DATA.items()}
    return found | {"settings": settings.get_settings(db)}


def assert_sound(db):
    assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    assert db.execute("PRAGMA foreign_key_check").fetchall() == []
    for index in ("search", "search_index"):
        db.execute(f"INSERT INTO {index} ({index}) VALUES ('integrity-check')")


def traces(folder, word):
    """Where `word` is: in a file's bytes, in a compressed value, or in the search index."""
    # The index leaves out the letters that a word shares with the one before, and its ending.
    needle = (word[2:-2] if word.isascii() and word.isalpha() else word).lower().encode()
    files = [file for file in folder.rglob("*") if file.is_file()]
    found = [file.name for file in files if needle in _read_elsewhere(file).lower()]
    for file in (file for file in files if file.suffix == ".sqlite3"):
        with closing(connect(file)) as db:
            db.execute("CREATE VIRTUAL TABLE temp.words USING fts5vocab (main, search, row)")
            tables = db.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall()
            for (table,) in [*tables, ("words",)]:
                values = (value for row in db.execute(f"SELECT * FROM {table}") for value in row)
                if any(needle in _plain(value).lower() for value in values):
                    found.append(f"{file.name}:{table}")
    return found


def _read_elsewhere(file):
    """Closing a file would drop the locks that this process's connections hold on it."""
    if os.name == "posix":
        read = subprocess.run(["cat", file], capture_output=True)
        # The log goes when the last process closes the store, which a killed host's upkeep may be.
        assert read.returncode == 0 or not file.exists(), read.stderr
        return read.stdout
    # Windows refuses to read the bytes that SQLite has locked, and these files hold no text.
    return b"" if file.name.endswith(("-shm", ".lock")) else file.read_bytes()


def _plain(value):
    if not isinstance(value, bytes):
        return str(value).encode()
    with suppress(zlib.error):
        return zlib.decompress(value)
    return value
