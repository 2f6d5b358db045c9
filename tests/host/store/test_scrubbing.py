import random
import re
from contextlib import closing

import apsw

from pageglean_host.store.database import connect


def deleted_rows_on_disk(db, file):
    """Fill a table and its index in an order that makes SQLite move rows, then delete most."""
    chooser = random.Random(0)
    db.execute(
        "PRAGMA secure_delete = ON; PRAGMA synchronous = OFF; PRAGMA journal_mode = WAL;"
        " CREATE TABLE t (id INTEGER PRIMARY KEY, text); CREATE INDEX by_text ON t (text)"
    ).fetchall()
    numbers = chooser.sample(range(10**6, 10**7), 4000)
    rows = [(n, f"<{n}>" + "." * chooser.choice([0, 40, 300, 5000])) for n in numbers]
    with db:
        db.executemany("INSERT INTO t VALUES (?, ?)", rows)
    with db:
        db.executemany("DELETE FROM t WHERE id = ?", zip(numbers[:2000]))
    db.close()
    with closing(connect(file)) as reopened:
        assert reopened.execute("PRAGMA integrity_check").get == "ok"
        assert sorted(reopened.execute("SELECT * FROM t")) == sorted(rows[2000:])
    return set(map(int, re.findall(rb"<(\d{7})>", file.read_bytes()))) & set(numbers[:2000])


def test_no_stale_copy_of_a_deleted_row_is_written(tmp_path):
    plain, scrubbed = tmp_path / "plain", tmp_path / "scrubbed"
    assert deleted_rows_on_disk(apsw.Connection(str(plain)), plain), "secure_delete now suffices"
    assert deleted_rows_on_disk(connect(scrubbed), scrubbed) == set()
