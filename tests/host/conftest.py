import os
import shutil
from contextlib import closing

import pytest

from pageglean_host.browsers.machine import Machine
from pageglean_host.store.opening import open_store
from support.host_process import HostProcess
from support.machines import add_program, stand_in
from support.stores import fill, user_data


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """The data folder. No test can reach the real one."""
    folder = tmp_path / "data"
    monkeypatch.setenv("PAGEGLEAN_HOME", str(folder))
    return folder


@pytest.fixture
def db(home):
    with closing(open_store()) as connection:
        yield connection


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """A computer with Chromium and Firefox, which the commands take for this one."""
    machine = stand_in(tmp_path, "windows" if os.name == "nt" else "linux")
    if os.name == "nt":
        add_program(tmp_path / "Program Files/Chromium/Application/chrome.exe")
        add_program(tmp_path / "Program Files/Mozilla Firefox/firefox.exe")
    else:
        add_program(tmp_path / "bin/chromium", "Chromium 156.0.1")
        add_program(tmp_path / "bin/firefox", "Mozilla Firefox 153.0")
    monkeypatch.setattr(Machine, "current", lambda: machine)
    return machine


@pytest.fixture
def host(home):
    with HostProcess() as process:
        yield process


@pytest.fixture(scope="session")
def _history(tmp_path_factory):
    path = tmp_path_factory.mktemp("history") / "store.sqlite3"
    with closing(open_store(path)) as db:
        fill(db)
        data = user_data(db)
    assert all(data.values()), [name for name, rows in data.items() if not rows]
    return path, data


@pytest.fixture
def history(_history, home):
    """Puts a filled store in the data folder, and is that store's `user_data`."""
    path, data = _history
    home.mkdir(mode=0o700, exist_ok=True)
    shutil.copy(path, home)
    return data


@pytest.fixture
def store(home):
    return home / "store.sqlite3"
