"""A disk that is full, a folder that is read-only, and who may read what."""

import ctypes
import gzip
import json
import os
import shutil
import stat
import subprocess
import sys
from contextlib import closing

import pytest

from pageglean_host.repair.recovery import recover
from pageglean_host.store.opening import open_store
from pageglean_host.system import log
from pageglean_host.system.errors import explain
from support.command_line import error_of, run
from support.formats import FIXTURES, contents
from support.host_process import HostProcess, RefusedError
from support.stores import address, article, assert_sound, store_page, traces, user_data

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="uses prlimit and prctl")


def limit_file_size(host, size):
    from resource import RLIM_INFINITY, RLIMIT_FSIZE, prlimit

    prlimit(host.process.pid, RLIMIT_FSIZE, (size or RLIM_INFINITY, RLIM_INFINITY))


def obey_permissions():
    """Root ignores them, unless it gives up CAP_DAC_OVERRIDE with PR_CAPBSET_DROP."""
    if os.geteuid() == 0:
        ctypes.CDLL(None).prctl(24, 1, 0, 0, 0)


def test_a_full_disk_is_named_and_loses_nothing(history, db):
    db.execute("PRAGMA max_page_count = 1")
    with pytest.raises(Exception, match="full") as failure:
        store_page(db, address(0), article(0, words=5000))
    assert explain(failure.value).code == "disk_full"
    assert user_data(db) == history


@linux_only
def test_a_host_whose_writes_fail_says_so_and_carries_on_once_they_work(history, db, host):
    host.record(address(100), article(100))
    limit_file_size(host, 40_000)
    with pytest.raises(RefusedError, match=r"store_unwritable.*free space"):
        host.record(address(101), article(101))
    assert len(host.ask("search", query="serial100x")) == 1
    limit_file_size(host, None)
    host.record(address(102), article(102))
    assert_sound(db)
    assert len(user_data(db)["snapshots"]) == 26


@linux_only
def test_forgetting_that_cannot_write_says_so_and_is_finished_later(history, store, host, home):
    page_id = host.page_id(address(23))
    limit_file_size(host, 20_000)
    with pytest.raises(RefusedError, match="store_unwritable"):
        host.ask("forget", page_ids=[page_id])
    limit_file_size(host, None)
    assert host.ask("forget", page_ids=[page_id]) == {"forgotten": 1, "erased": True}
    assert traces(home, "serial23x") == []


@pytest.fixture
def small_disk(home):
    """The data folder, on a file system of its own."""
    home.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=8m,mode=700", "tmpfs", home]
    if sys.platform != "linux" or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("needs the right to mount a file system")
    yield
    subprocess.run(["umount", "--lazy", home], check=True)


def fill_disk(folder, leaving=0):
    ballast = folder / "ballast"
    ballast.write_bytes(bytes(shutil.disk_usage(folder).free - leaving))
    return ballast


@pytest.mark.parametrize("what", [["--all", "--yes"], [address(5)]], ids=["all", "one page"])
def test_forgetting_works_on_a_disk_with_no_byte_free(what, small_disk, history, home):
    run("forget", address(6))
    fill_disk(home)
    run("forget", *what)
    assert traces(home, "serial5x") == []
    with closing(open_store()) as db:
        assert_sound(db)
        assert user_data(db)["rules"] == history["rules"]


@pytest.mark.parametrize("free", [0, 100_000, 450_000, 600_000, 900_000])
def test_a_full_disk_cannot_harm_an_upgrade(free, small_disk, store, home):
    store.write_bytes(gzip.decompress((FIXTURES / "1/store.sqlite3.gz").read_bytes()))
    ballast = fill_disk(home, leaving=free)
    codes = set()
    try:
        open_store().close()
    except Exception as error:
        codes = {explain(error).code}
        assert list(home.glob("store.copies/*")) == []
    assert codes <= {"disk_full", "store_unwritable"}
    assert codes or free > 100_000
    ballast.unlink()
    expected = map(json.loads, (FIXTURES / "1/contents.jsonl").read_bytes().splitlines())
    found = contents()
    assert [row for row in expected if row not in found] == []


@linux_only
@pytest.mark.parametrize("exists", [True, False])
def test_a_read_only_folder_is_named_and_loses_nothing(exists, history, store, home):
    if not exists:
        store.unlink()
    home.chmod(0o500)
    with HostProcess(preexec_fn=obey_permissions) as host:
        with pytest.raises(RefusedError, match="store_unwritable"):
            host.record(address(100), article(100))
        home.chmod(0o700)
        host.record(address(100), article(100))
    with closing(open_store()) as db:
        assert len(user_data(db)["snapshots"]) == 1 + 24 * exists


def test_a_data_folder_that_is_a_file_is_named(home):
    home.write_text("")
    assert f"cannot be created in {home}" in error_of("status")


@pytest.mark.skipif(os.name == "nt", reason="Windows has access lists instead")
def test_every_file_is_for_its_owner_alone(home, store, tmp_path):
    before = os.umask(0)
    try:
        with closing(open_store()) as db:
            store_page(db, address(1), article(1))
        store.chmod(0o666)
        with closing(open_store()) as db:
            recover(store)
            log.log_fault("test", ValueError())
            run("export", tmp_path / "export.jsonl")
            modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in tmp_path.rglob("*")}
    finally:
        os.umask(before)
    assert {"store.sqlite3-wal", "store.copies", "faults.log", "export.jsonl"} < modes.keys()
    assert {name: oct(mode) for name, mode in modes.items() if mode & 0o077} == {}


def test_the_log_is_bounded_and_never_quotes_a_page(home, monkeypatch):
    monkeypatch.setattr(log, "MOST_BYTES", 2000)
    for _ in range(200):
        try:
            int("https://zanzibarite.example/")
        except ValueError as error:
            log.log_fault("request", error)
    assert "ValueError at test_disk.py:" in (home / "faults.log").read_text()
    assert traces(home, "zanzibarite") == []
    assert sum(file.stat().st_size for file in home.iterdir()) < 2 * 2100
