import gzip
import json
import random
from contextlib import closing

import pytest

from pageglean_host.repair import recovery
from pageglean_host.repair.raw_records import raw_records
from pageglean_host.store.addresses import site_of
from pageglean_host.store.database import PAGE_SIZE, connect
from pageglean_host.store.opening import open_store
from support.command_line import run, run_json
from support.formats import FIXTURES, contents, given_by_the_user
from support.host_process import HostProcess
from support.stores import address, article, assert_sound, user_data

NOISE = random.Random(1).randbytes(PAGE_SIZE)


def overwrite(store, start, content):
    with store.open("r+b") as file:
        file.seek(start)
        file.write(content)


def overwrite_root(store, table):
    with closing(connect(store)) as db:
        [root] = db.execute(
            "SELECT rootpage FROM sqlite_schema WHERE name = ?", (table,)
        ).fetchone()
    overwrite(store, (root - 1) * PAGE_SIZE, NOISE)


def recovered():
    with closing(open_store()) as db:
        assert_sound(db)
        return user_data(db)


@pytest.mark.parametrize(
    "damage",
    [
        pytest.param(lambda store: overwrite(store, 0, NOISE[:100]), id="header"),
        pytest.param(lambda store: overwrite(store, 16, b"\x20\0"), id="page size"),
        pytest.param(lambda store: overwrite(store, 60, bytes(4)), id="format number"),
        pytest.param(lambda store: overwrite_root(store, "snapshots"), id="root of the snapshots"),
        pytest.param(lambda store: overwrite_root(store, "pages_by_site"), id="index"),
        pytest.param(lambda store: overwrite_root(store, "search_index_data"), id="search index"),
    ],
)
def test_damage_that_spares_the_rows_loses_nothing(damage, history, store, home):
    damage(store)
    as_found = store.read_bytes()
    assert "24 of its pages were recovered. The damaged file" in run("rebuild").stderr
    assert recovered() == history
    [aside] = home.glob("store.copies/*/store.sqlite3")
    assert aside.read_bytes() == as_found
    assert len(run_json("search", "serial5x")) == 1


def test_without_its_schema_a_store_gives_up_its_pages_visits_and_block_list(history, store):
    overwrite(store, 0, NOISE)
    assert "Some edits may be lost" in run("status").stderr
    found = recovered()
    for kind in ("pages", "snapshots", "visits", "pairs", "rules", "settings"):
        assert found[kind] == history[kind]


@pytest.mark.parametrize("content", [b"no", b"Dear diary," * 1000, b"SQLite format 3\0" + NOISE])
def test_a_file_that_is_no_database_is_kept_and_a_new_store_begins(content, store, home, host):
    home.mkdir()
    store.write_bytes(content)
    host.record(address(1), article(1))
    assert "0 of its pages" in host.ask("settings")["notice"]
    assert [file.read_bytes() for file in home.glob("store.copies/*/*")] == [content]


def intact_pages(file, history):
    """Those whose row and whose snapshot are still in the file, byte for byte."""
    content = file.read_bytes()
    rows = {
        key for key, url, *_ in history["pages"] if (key + url + site_of(url)).encode() in content
    }
    return {row for row in history["snapshots"] if row[0] in rows and row[2] in content}


@pytest.mark.parametrize("seed", range(8))
def test_random_damage_loses_only_the_pages_that_it_hit_and_invents_none(seed, history, store):
    assert len(intact_pages(store, history)) == 24
    chooser, size = random.Random(seed), store.stat().st_size
    # All the rows of `pages` are in one block, whose loss would leave nothing to recover.
    spared = store.read_bytes().index((address(5) * 2).encode()) // PAGE_SIZE
    if seed % 2:
        store.write_bytes(store.read_bytes()[: chooser.randrange(size * 3 // 4, size)])
    for block in chooser.sample(sorted(set(range(size // PAGE_SIZE * 3 // 4)) - {spared}), 3):
        overwrite(store, block * PAGE_SIZE, NOISE)
    intact = intact_pages(store, history)
    assert len(intact) >= 8
    run("rebuild")
    assert intact <= set(recovered()["snapshots"]) <= set(history["snapshots"])


def test_a_garbled_title_costs_no_other_page(history, db):
    db.execute("UPDATE pages SET title = CAST(x'ff' AS TEXT) WHERE id = 5")
    assert "23 of its pages" in run("rebuild").stderr


def test_a_damaged_store_of_format_1_is_recovered(store):
    store.parent.mkdir()
    store.write_bytes(gzip.decompress((FIXTURES / "1/store.sqlite3.gz").read_bytes()))
    overwrite(store, 0, NOISE[:100])
    assert "26 of its pages were recovered. The damaged file" in run("status").stderr
    expected = map(json.loads, (FIXTURES / "1/contents.jsonl").read_bytes().splitlines())
    found = given_by_the_user(contents())
    assert [row for row in given_by_the_user(list(expected)) if row not in found] == []


def test_a_garbled_snapshot_costs_only_that_pages_text(history, db, host):
    db.execute("UPDATE snapshots SET data = x'00' WHERE page_id = 5")
    assert host.ask("stored_page", page_id=5)["text"] == ""
    assert "24 of its pages" in host.ask("settings")["notice"]
    assert len(user_data(db)["snapshots"]) == 23


def test_a_second_browser_carries_on_through_a_repair(history, store):
    with HostProcess() as other:
        other.record(address(100), article(100))
        recovery.recover(store)
        other.record(address(101), article(101))
    assert len(recovered()["snapshots"]) == 26


def test_a_repair_that_was_cut_short_is_finished_by_the_next_process(history, store, monkeypatch):
    overwrite(store, 0, NOISE[:100])
    with monkeypatch.context() as patch:
        patch.setattr(recovery, "salvage", None)
        with pytest.raises(TypeError):
            recovery.recover(store)
    run("status")
    assert recovered() == history
    assert len(list(store.parent.glob("store.copies/*"))) == 1


def test_damage_met_halfway_through_a_command_is_repaired_for_the_next(history, store, tmp_path):
    overwrite_root(store, "snapshots")
    assert "Run the command again" in run("export", tmp_path / "out.jsonl", status=1).stderr
    assert run_json("export", tmp_path / "out.jsonl") == [{"exported": 24}]


def test_raw_records_agree_with_sqlite_for_every_size_and_type(tmp_path):
    sizes = [0, 1, 200, *range(4030, 4070), *range(8120, 8170), 100_000]
    rows = [[-(2**n), n / 3, "字" * n, NOISE * 25, None] for n in range(64)]
    rows += [[0, 1, "", (NOISE * 25)[:size], None] for size in sizes]
    with closing(connect(tmp_path / "db")) as db, db:
        db.execute("CREATE TABLE t (a, b, c, d, e)")
        db.executemany("INSERT INTO t VALUES (?, ?, ?, ?, ?)", rows)
    assert dict(raw_records(tmp_path / "db")) == dict(enumerate(rows, 1))
