from contextlib import closing

import apsw
import pytest

from pageglean_host.store.database import connect, transaction
from pageglean_host.store.formats import MIGRATIONS, current_format, stored_format
from pageglean_host.store.opening import open_store
from support.command_line import error_of
from support.host_process import RefusedError
from support.stores import address, article, user_data


@pytest.fixture
def migrations():
    before = MIGRATIONS.copy()
    yield MIGRATIONS
    MIGRATIONS[:] = before


def add_table(db):
    db.execute("CREATE TABLE added (x)")


def test_an_upgrade_keeps_the_data_and_a_backup_of_the_old_format(history, home, migrations):
    old = current_format()
    migrations += [add_table, lambda db: db.execute("INSERT INTO added VALUES (1)")]
    with closing(open_store()) as db:
        assert (stored_format(db), user_data(db)) == (old + 2, history)
        assert db.execute("SELECT * FROM added").fetchall() == [(1,)]
    with closing(connect(home / f"store.copies/format-{old}.sqlite3")) as backup:
        assert (stored_format(backup), user_data(backup)) == (old, history)


def test_a_failed_upgrade_changes_nothing_and_can_be_tried_again(history, store, migrations):
    before = store.read_bytes()
    migrations += [add_table, lambda db: db.execute("DELETE FROM pages"), add_table]
    with pytest.raises(apsw.SQLError, match="already exists"):
        open_store()
    assert store.read_bytes() == before
    del migrations[-2:]
    with closing(open_store()) as db:
        assert user_data(db) == history


def test_a_newer_store_is_refused_untouched(history, store, host, tmp_path):
    with closing(open_store()) as db:
        db.execute(f"PRAGMA user_version = {current_format() + 1}")
    before = store.read_bytes()
    with pytest.raises(RefusedError, match="store_too_new"):
        host.record(address(1), article(1))
    for command in (["status"], ["rebuild"], ["forget", "--all", "--yes"], ["import", tmp_path]):
        assert "Upgrade Pageglean" in error_of(*command)
    assert store.read_bytes() == before


def test_a_running_host_stops_writing_once_a_newer_release_has_upgraded(db, host, migrations):
    host.record(address(1), article(1))
    migrations.append(add_table)
    open_store().close()
    with pytest.raises(RefusedError, match="store_too_new"):
        host.record(address(2), article(2))
    migrations.pop()
    with pytest.raises(Exception, match="Upgrade Pageglean"), transaction(db):
        pass
