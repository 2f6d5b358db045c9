"""The store's file is deleted, replaced or cut short by something other than Pageglean."""

import os
import shutil
from contextlib import closing

import pytest

from pageglean_host.store.opening import open_store
from support.command_line import run, run_json
from support.host_process import HostProcess
from support.stores import address, article, assert_sound, user_data

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows keeps an open file from harm")

MISHAPS = {
    "deleted": (lambda store: store.unlink(), "deleted"),
    "folder deleted": (lambda store: shutil.rmtree(store.parent), "deleted"),
    "emptied": (lambda store: os.truncate(store, 0), "emptied"),
    "halved": (lambda store: os.truncate(store, store.stat().st_size // 2), "damaged"),
    "clipped": (lambda store: os.truncate(store, store.stat().st_size * 7 // 8), "damaged"),
}


@pytest.mark.parametrize("mishap", MISHAPS)
def test_running_hosts_report_it_and_go_on_recording_into_one_store(mishap, history, store):
    harm, word = MISHAPS[mishap]
    with HostProcess() as first, HostProcess() as second:
        first.record(address(100), article(100))
        second.record(address(101), article(101))
        harm(store)
        first.record(address(102), article(102))
        second.record(address(103), article(103))
        for host in (first, second):
            assert word in host.ask("settings")["notice"]
    with closing(open_store()) as db:
        assert_sound(db)
        assert {address(102), address(103)} <= {page[0] for page in user_data(db)["snapshots"]}


def test_a_command_says_that_the_store_was_lost_and_a_first_use_does_not(store):
    assert run_json("status")[0]["notice"] is None
    store.unlink()
    assert "deleted or emptied" in run("status").stdout


def test_a_store_that_another_process_shrank_is_not_taken_for_damaged(history, host):
    host.record(address(100), article(100))
    run("forget", "--all", "--yes")
    host.record(address(101), article(101))
    assert host.ask("settings")["notice"] is None
