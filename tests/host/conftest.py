import os
from contextlib import closing

import pytest

from pageglean_host.browsers.machine import Machine
from pageglean_host.store.opening import open_store
from support.host_process import HostProcess
from support.machines import add_program, stand_in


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
    """A Linux computer with Chromium and Firefox, which the commands take for this one."""
    if os.name == "nt":
        pytest.skip("runs shell scripts")
    machine = stand_in(tmp_path, "linux")
    add_program(tmp_path / "bin/chromium", "Chromium 156.0.1")
    add_program(tmp_path / "bin/firefox", "Mozilla Firefox 153.0")
    monkeypatch.setattr(Machine, "current", lambda: machine)
    return machine


@pytest.fixture
def host(home):
    with HostProcess() as process:
        yield process
