"""From `install` to `uninstall`, with real hosts, started as Chrome starts them."""

import gzip
import json
import locale
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from support.formats import FIXTURES
from support.host_process import HostProcess
from support.stores import address, article, traces

KEY = r"Software\Chromium\NativeMessagingHosts\org.pageglean.host"
COMPANY = (
    "<title>会社概要</title><table><tr><th>商号<td>髙橋精機株式会社<tr><th>資本金<td>1億円"
    "<tr><th>設立<td>1999年4月<tr><th>所在地<td>東京都港区芝1-2-3</table>"
)
# On Windows this registers a host for the real user, so it runs only on a throwaway system.
pytestmark = [
    pytest.mark.skipif(
        os.name == "nt" and not {"CI", "WINEPREFIX"} & os.environ.keys(),
        reason="would replace the user's own registration",
    ),
    pytest.mark.xdist_group("registry"),
]


@pytest.fixture
def home(tmp_path, monkeypatch):
    folder = tmp_path / "山田 & 花子 (R^D)" / "data"
    monkeypatch.setenv("PAGEGLEAN_HOME", str(folder))
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("XDG_CONFIG_HOME", "PYTHONUTF8", "PYTHONIOENCODING"):
        monkeypatch.delenv(name, raising=False)
    return folder


def pageglean(*arguments):
    command = [sys.executable, "-m", "pageglean_host.cli", *map(str, arguments), "--json"]
    finished = subprocess.run(command, input=b"", capture_output=True, timeout=600)
    assert finished.returncode == 0, finished.stdout + finished.stderr
    return [json.loads(line) for line in finished.stdout.splitlines()]


def registered_manifest():
    import winreg

    return winreg.QueryValue(winreg.HKEY_CURRENT_USER, KEY)


def start_as_chrome(manifest):
    """With no word of the data folder, which the launcher must know by itself."""
    launcher, [origin] = manifest["path"], manifest["allowed_origins"]
    command = [launcher, origin]
    if os.name == "nt":
        command = f'{os.environ["COMSPEC"]} /d /s /c ""{launcher}" {origin} --parent-window=0"'
    environment = {name: value for name, value in os.environ.items() if name != "PAGEGLEAN_HOME"}
    return HostProcess(command, env=environment, cwd=Path(launcher).parent)


@pytest.mark.skipif("EXPECTED_CODE_PAGE" not in os.environ, reason="only Wine is given one")
def test_the_code_page_is_the_one_that_was_asked_for():
    assert locale.getpreferredencoding() == f"cp{os.environ['EXPECTED_CODE_PAGE']}"


def test_an_old_history_is_used_by_two_browsers_and_then_removed(home, store, tmp_path):
    home.mkdir(parents=True)
    store.write_bytes(gzip.decompress((FIXTURES / "1/store.sqlite3.gz").read_bytes()))
    [installed] = pageglean("install", "--browser", "chromium", "--profile", tmp_path)
    file = registered_manifest() if os.name == "nt" else installed["manifests"][0]
    manifest = json.loads(Path(file).read_bytes())

    with start_as_chrome(manifest) as first, start_as_chrome(manifest) as second:
        assert first.ask("settings")["folder"] == str(home)
        assert len(first.record("https://takahashi.example/会社", COMPANY)["highlights"]) == 4
        for number in range(30, 36):
            second.record(address(number), article(number))
        assert first.ask("search", query="serial33x")[0]["page"]["url"] == address(33)

        deadline = time.monotonic() + 600
        while first.ask("topics")["regrouping"] or first.ask("settings")["rereading"]:
            assert time.monotonic() < deadline, "upkeep did not finish"
            time.sleep(1)

        assert "髙橋精機" in pageglean("search", "髙橋")[0]["snippet"]
        assert pageglean("forget", address(33)) == [{"forgotten": 1}]
        assert traces(home, "serial33x") == []
        assert pageglean("export", home.parent / "履歴.jsonl") == [{"exported": 32}]
        assert {"launcher", "manifest", "store"} <= {line["link"] for line in pageglean("doctor")}

        pageglean("install", "--browser", "chromium", "--profile", tmp_path)
        for replaced in (first, second):
            replaced.process.wait(60)

    with start_as_chrome(manifest) as host:
        assert host.ask("settings")["pages"] == 32
        assert pageglean("uninstall", "--delete-data")[0]["data"] is None
        host.process.wait(60)
    assert not store.exists()
    if os.name == "nt":
        with pytest.raises(FileNotFoundError):
            registered_manifest()
    assert not (home / "faults.log").exists()


# The real one would download. This one makes an environment that sees the test's own packages.
STAND_IN_FOR_UV = """@echo off
if not "%2" == "install" exit /b 0
if defined UV_FAILS exit /b 1
"{python}" -m venv --without-pip --system-site-packages "%UV_TOOL_DIR%/pageglean"
"""


@pytest.mark.skipif(os.name != "nt" or sys.prefix != sys.base_prefix, reason="needs Wine's Python")
def test_the_windows_installer_keeps_one_program_and_a_failure_changes_nothing(tmp_path):
    (tmp_path / "uv.bat").write_text(STAND_IN_FOR_UV.format(python=sys.executable))
    installer = Path(__file__).parents[3] / "install.cmd"
    variables = os.environ | {"PATH": f"{tmp_path};{os.environ['PATH']}"}
    variables |= {"LOCALAPPDATA": str(tmp_path / "R & D")}

    def install(**more):
        line = f'{os.environ["COMSPEC"]} /c call "{installer}" --browser chromium'
        finished = subprocess.run(line, env=variables | more, input=b"", capture_output=True)
        return finished.stdout + finished.stderr, list(tmp_path.glob("R & D/pageglean-program/*"))

    try:
        (printed, first), (_, second) = install(), install()
        assert b"Load unpacked" in printed
        assert (len(first), len(second)) == (1, 1)
        assert first != second
        printed, left = install(UV_FAILS="1")
        assert (b"nothing was changed" in printed, left) == (True, second)
    finally:
        pageglean("uninstall")
