import random
import re


def test_the_sqlite_that_we_bring_leaves_no_stale_copy_of_a_deleted_row(db, store):
    """Forgetting relies on it. With this work, SQLite 3.40 left some in spite of secure_delete."""
    chooser = random.Random(1)
    db.execute("CREATE TABLE t (id INTEGER PRIMARY KEY, text); CREATE INDEX by_text ON t (text)")
    numbers = chooser.sample(range(10**6, 10**7), 8000)
    with db:
        rows = ((n, f"<{n}>" + "." * chooser.choice([0, 40, 300])) for n in numbers)
        db.executemany("INSERT INTO t VALUES (?, ?)", rows)
        db.executemany("DELETE FROM t WHERE id = ?", zip(numbers[:6000]))
    db.close()
    assert set(map(int, re.findall(rb"<(\d{7})>", store.read_bytes()))) == set(numbers[6000:])
