import json
import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from support.offline_browsers import path_with_offline

TRY = [sys.executable, "-m", "pageglean_host.cli", "try", "--json"]


@pytest.fixture
def user():
    """A home, which is also where temporary files go. Its path is short enough for a socket."""
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


def environment(user, path):
    return {"HOME": str(user), "TMPDIR": str(user), "PATH": path}


@pytest.mark.parametrize("browser", ["chromium", "firefox"])
def test_a_trial_shows_all_three_features_and_leaves_nothing_behind(browser, user, tmp_path):
    command = [*TRY, "--headless", "--browser", browser]
    path = path_with_offline(browser, tmp_path)
    found = json.loads(subprocess.check_output(command, env=environment(user, path), timeout=300))
    assert any(pair.endswith("Weight: 2.8 lb") for pair in found["pairs"])
    assert any("Aster 14" in title for title in found["similar"])
    assert len(found["groups"]) >= 4
    assert list(user.iterdir()) == []


def test_a_browser_that_does_not_start_is_quoted(user, tmp_path):
    broken = tmp_path / "chromium"
    broken.write_text("#!/bin/sh\necho 'libnss3.so is missing' >&2\nexit 1\n")
    broken.chmod(0o755)
    finished = subprocess.run(
        [*TRY, "--headless"], env=environment(user, str(tmp_path)), capture_output=True, text=True
    )
    assert finished.returncode == 1
    assert finished.stderr.endswith("Chromium did not start. It said: libnss3.so is missing\n")


def test_a_trial_that_is_told_to_stop_closes_its_browser_and_clears_up(user, tmp_path):
    path = path_with_offline("chromium", tmp_path, "--headless")
    variables = environment(user, path) | {"DISPLAY": "unused"}
    with subprocess.Popen(TRY, env=variables, stdout=subprocess.PIPE) as trial:
        profile = Path(json.loads(trial.stdout.readline())["folder"], "profile")
        browser = int((profile / "SingletonLock").readlink().name.rpartition("-")[2])
        trial.send_signal(signal.SIGTERM)
        assert trial.wait(60) == 0
    assert list(user.iterdir()) == []
    with pytest.raises(ProcessLookupError):
        os.kill(browser, 0)
