"""SIGKILL at random moments. Set KILLS=200 for the full run."""

import itertools
import os
import random
import shutil
import subprocess
import sys
import threading
import time
from contextlib import closing, suppress

import pytest

from pageglean.page.text import plain_text
from pageglean_host.repair.access import StoreAccess
from pageglean_host.store.database import connect
from pageglean_host.store.erasure import erase
from pageglean_host.store.formats import current_format, stored_format
from pageglean_host.store.opening import open_store
from pageglean_host.store.pages import find_page, load_snapshot
from pageglean_host.upkeep.chores import do_chores
from support.command_line import run_json
from support.host_process import HostProcess
from support.stores import address, article, assert_sound, traces, user_data

KILLS_OF_EACH_KIND = int(os.environ.get("KILLS", 15)) // 5
PARTS_OF_A_PAGE = ("pages", "snapshots", "search_index", "search_pages", "page_keywords")
# Each does its work once, so that all is loaded, and then over and over until it is killed.
ENDLESSLY = """
from pageglean_host.history import rereading
from pageglean_host.repair import recovery
from pageglean_host.store import database, formats, opening

def regroup():
    db = opening.open_store()
    db.execute("DELETE FROM topics WHERE NOT is_edited")
    db.execute("UPDATE topic_state SET changes = changes + 1")
    rereading.bring_topics_up_to_date(db)
    db.close()

def migrate():
    def step(db):
        db.execute(f"CREATE TABLE step_{len(formats.MIGRATIONS)} AS SELECT * FROM snapshots")
        db.execute("DROP TABLE snapshots")
        db.execute(f"ALTER TABLE step_{len(formats.MIGRATIONS)} RENAME TO snapshots")
        db.execute("INSERT INTO steps VALUES (1)")
    formats.MIGRATIONS.append(step)
    opening.open_store().close()

def repair():
    recovery.recover(database.store_path())

%(work)s()
print(flush=True)
while True:
    %(work)s()
"""


def kill_during(work, chooser):
    command = [sys.executable, "-c", ENDLESSLY % {"work": work}]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline()
        time.sleep(chooser.uniform(0, 0.3))
        assert process.poll() is None
        process.kill()


@pytest.mark.parametrize("forgets", [False, True], ids=["writing", "forgetting"])
def test_what_a_killed_host_acknowledged_holds(forgets, history, home):
    chooser, numbers = random.Random(1), itertools.count(1000)
    kept, forgotten = [], []
    for _ in range(KILLS_OF_EACH_KIND):
        with HostProcess() as host, suppress(EOFError):
            host.record(address(0), article(0))
            for done, number in enumerate(numbers):
                if done == 2:
                    threading.Timer(chooser.uniform(0, 0.3), host.process.kill).start()
                host.record(address(number), article(number))
                if forgets and number % 3:
                    host.ask("forget", page_ids=[host.page_id(address(number))])
                    forgotten.append(number)
                else:
                    kept.append(number)
        with closing(open_store()) as db:
            assert_sound(db)
            for number in kept:
                page = load_snapshot(db, find_page(db, address(number)))
                assert f"serial{number}x" in plain_text(page)
            assert not any(find_page(db, address(number)) for number in forgotten)
            # No page is half there.
            stored = [db.execute(f"SELECT count(*) FROM {t}").fetchone() for t in PARTS_OF_A_PAGE]
            assert len(set(stored)) == 1
    assert forgotten if forgets else kept
    with closing(open_store()) as db:
        erase(db)
    assert not any(traces(home, f"serial{number}x") for number in forgotten[-5:])


@pytest.mark.parametrize("work", ["regroup", "repair"])
def test_killed_upkeep_loses_nothing_and_holds_no_lock(work, history):
    chooser = random.Random(2)
    for _ in range(KILLS_OF_EACH_KIND):
        kill_during(work, chooser)
        with closing(StoreAccess()) as store:
            store.run_repairing(do_chores)
            assert_sound(store.connection())
            assert user_data(store.connection()) == history
    assert "Stargazing" in [group["label"] for group in run_json("groups")]


def test_a_killed_upgrade_is_wholly_done_or_not_at_all(history, store, home, tmp_path):
    chooser = random.Random(3)
    with closing(open_store()) as db:
        db.execute("CREATE TABLE steps (done)")
    original = shutil.copy(store, tmp_path)
    for _ in range(KILLS_OF_EACH_KIND):
        kill_during("migrate", chooser)
        with closing(connect(store)) as db:
            reached = stored_format(db)
            assert (
                db.execute("SELECT count(*) FROM steps").fetchone()[0] == reached - current_format()
            )
            assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            assert user_data(db) == history
        with closing(connect(home / f"store.copies/format-{reached - 1}.sqlite3")) as backup:
            assert user_data(backup) == history
        shutil.copy(original, store)
