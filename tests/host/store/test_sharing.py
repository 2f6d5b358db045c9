"""Several browsers and the command line on one store."""

import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from pageglean_host.history import rereading
from pageglean_host.store.database import transaction
from pageglean_host.store.locks import exclusively
from pageglean_host.store.opening import open_store
from support.host_process import HostProcess
from support.stores import address, article, assert_sound, store_page, user_data


def browse(profile, numbers):
    with HostProcess() as host:
        for number in numbers:
            host.record(address(number), article(number), profile=profile)
            host.record(address(999), article(999), profile=profile, visited_at=number + 1)
            if number % 5 == 0:
                host.ask("forget", page_ids=[host.page_id(address(number))])


def use_commands(folder):
    for number in range(10):
        (folder / f"{number}.html").write_text(article(number))
    for arguments in (["import", folder], ["groups"], ["export", folder / "all.gz"]):
        command = [sys.executable, "-m", "pageglean_host.cli", *arguments]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def test_two_browsers_and_the_command_line_lose_no_write_from_the_very_first(tmp_path):
    (tmp_path / "saved").mkdir()
    with ThreadPoolExecutor() as pool:
        jobs = [pool.submit(browse, "a", range(20)), pool.submit(browse, "b", range(20, 40))]
        jobs.append(pool.submit(use_commands, tmp_path / "saved"))
    for job in jobs:
        job.result()
    with closing(open_store()) as db:
        assert_sound(db)
        data = user_data(db)
    browsed = {page[0] for page in data["snapshots"] if page[0].startswith("https")}
    assert browsed == {address(number) for number in [*range(40), 999] if number % 5}
    assert len(data["visits"]) == 32 + 40 + 10


def test_many_connections_can_create_the_store_at_once(tmp_path):
    def create(path):
        starting_line.wait()
        with closing(open_store(path)) as db:
            return db.execute("PRAGMA journal_mode").fetchone()[0]

    starting_line = threading.Barrier(6)
    with ThreadPoolExecutor(6) as pool:
        for attempt in range(10):
            assert set(pool.map(create, [tmp_path / f"{attempt}/store.sqlite3"] * 6)) == {"wal"}


def test_a_writer_that_never_pauses_lets_another_in_at_each_turn(db):
    turns, done = [], threading.Event()

    def write_without_pause():
        with closing(open_store()) as busy:
            while not done.is_set():
                with transaction(busy):
                    turns.append("busy")
                    time.sleep(0.03)

    with ThreadPoolExecutor() as pool:
        job = pool.submit(write_without_pause)
        try:
            for _ in range(3):
                time.sleep(0.05)
                with transaction(db):
                    turns.append("other")
        finally:
            done.set()
    job.result()
    assert turns.count("busy") < 60


def test_a_second_regrouping_waits_for_the_first_and_finds_nothing_to_do(history, db, monkeypatch):
    store_page(db, address(50), article(50))
    calls, regroup = [], rereading.regroup
    monkeypatch.setattr(
        rereading, "regroup", lambda db: (calls.append(time.sleep(0.2)), regroup(db))
    )

    def ask(_):
        with closing(open_store()) as own:
            rereading.bring_topics_up_to_date(own)

    with ThreadPoolExecutor() as pool:
        list(pool.map(ask, range(3)))
    assert len(calls) == 1


def test_a_damaged_lock_file_still_locks(tmp_path):
    (tmp_path / "lock").write_bytes(b"noise" * 100)
    with exclusively(tmp_path / "lock") as had_to_wait:
        assert not had_to_wait
