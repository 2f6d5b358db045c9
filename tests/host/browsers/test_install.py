import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from pageglean_host import VERSION
from pageglean_host.browsers import SetupError
from pageglean_host.browsers.catalogue import installed_browsers, known_browsers, program_of
from pageglean_host.browsers.extension import extension_id, shared_manifest
from pageglean_host.browsers.installation import Installation
from pageglean_host.browsers.launcher import greet, write_launcher
from pageglean_host.browsers.machine import Machine
from pageglean_host.trial.browser import borrowed_registration
from support.command_line import error_of, run, run_json
from support.machines import add_program, not_on_windows, stand_in

ROOT = Path(__file__).parents[3]
FILE = "org.pageglean.host.json"
SUPPORT = "Library/Application Support"
NMH = "NativeMessagingHosts"
# Written out from each browser's documentation, to check the table and not repeat it.
PLACES = {
    "chrome": (f".config/google-chrome/{NMH}", "Google/Chrome", r"Google\Chrome"),
    "chromium": (f".config/chromium/{NMH}", "Chromium", "Chromium"),
    "edge": (f".config/microsoft-edge/{NMH}", "Microsoft Edge", r"Microsoft\Edge"),
    "brave": (f".config/BraveSoftware/Brave-Browser/{NMH}", "Google/Chrome", r"Google\Chrome"),
    "vivaldi": (f".config/vivaldi/{NMH}", "Vivaldi", r"Google\Chrome"),
    "firefox": (".mozilla/native-messaging-hosts", "Mozilla", "Mozilla"),
    "librewolf": (".librewolf/native-messaging-hosts", "LibreWolf", "Mozilla"),
}


def read(path):
    return json.loads(Path(path).read_bytes())


@pytest.mark.parametrize("system", ["linux", "macos", "windows"])
@pytest.mark.parametrize("name", PLACES)
def test_each_browser_is_registered_where_it_looks_and_unregistered(name, system, tmp_path, home):
    machine, browser = stand_in(tmp_path, system), known_browsers()[name]
    installation = Installation(machine, home)
    installation.write_files()
    installation.register(browser)

    linux, macos, vendor = PLACES[name]
    if system == "windows":
        file = Path(machine.registry[rf"HKCU\Software\{vendor}\{NMH}\org.pageglean.host"])
    else:
        file = machine.home / (linux if system == "linux" else f"{SUPPORT}/{macos}/{NMH}") / FILE
    admitted = {"allowed_origins": [f"chrome-extension://{extension_id('chromium')}/"]}
    if name in ("firefox", "librewolf"):
        admitted = {"allowed_extensions": ["extension@pageglean"]}
    manifest = read(file)
    del manifest["description"]
    launcher = str(installation.launcher)
    assert manifest == {"name": "org.pageglean.host", "path": launcher, "type": "stdio", **admitted}

    installation.remove()
    assert not machine.registry
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []


@pytest.mark.parametrize(
    ("system", "program", "name"),
    [
        pytest.param("linux", "bin/brave-browser", "Brave", marks=not_on_windows),
        ("linux", "opt/google/chrome/chrome", "Chrome"),
        ("macos", "Applications/Vivaldi.app/Contents/MacOS/Vivaldi", "Vivaldi"),
        ("macos", "山田 太郎/Applications/Firefox.app/Contents/MacOS/firefox", "Firefox"),
        ("windows", "Program Files/Microsoft/Edge/Application/msedge.exe", "Edge"),
        ("windows", "Program Files/LibreWolf/librewolf.exe", "LibreWolf"),
    ],
)
def test_only_the_browser_that_is_there_is_found(system, program, name, tmp_path):
    machine = stand_in(tmp_path, system)
    add_program(tmp_path / program)
    [browser] = installed_browsers(machine)
    assert (browser.name, program_of(browser, machine)) == (name, tmp_path / program)


def test_one_install_serves_both_browsers_and_can_be_run_again(machine):
    [first] = run_json("install")
    leftover = Path(first["extension"], "from-an-earlier-release", "old.js")
    leftover.parent.mkdir()
    leftover.write_text("")
    assert run_json("install") == [first]
    in_folders = [str(machine.home / PLACES[name][0] / FILE) for name in ("chromium", "firefox")]
    assert first["manifests"] == (
        list(machine.registry.values()) if os.name == "nt" else in_folders
    )
    assert not leftover.parent.exists()
    assert "side_panel" in read(Path(first["extension"], "manifest.json"))
    assert "sidebar_action" in read(Path(first["extensions"]["firefox"], "manifest.json"))


def test_install_prints_the_steps_left_for_each_browser(machine, home):
    printed = run("install").stdout
    assert "chrome://extensions" in printed
    assert "about:debugging" in printed
    paths = [Path(line.strip()) for line in printed.splitlines() if str(home) in line]
    assert [path.exists() for path in paths] == [True, True]


@not_on_windows
def test_a_profile_is_registered_in_itself_and_uninstall_remembers_it(machine, tmp_path):
    manifest = tmp_path / "work profile" / NMH / FILE
    [result] = run_json("install", "--browser", "chromium", "--profile", manifest.parents[1])
    assert result["manifests"] == [str(manifest)]
    assert not (machine.home / ".config").exists()
    assert run_json("uninstall")[0]["removed"] == [str(manifest)]
    assert not manifest.exists()


def test_with_no_browser_install_and_try_say_what_to_install(machine, tmp_path):
    programs, advice = ("Program Files", "winget") if os.name == "nt" else ("bin", "apt install")
    shutil.rmtree(tmp_path / programs)
    assert advice in error_of("install")
    assert advice in error_of("try")
    assert "Edge was not found" in error_of("try", "--browser", "edge")


@not_on_windows
def test_try_without_a_screen_points_to_headless(machine):
    assert "--headless" in error_of("try")


def test_a_folder_that_cannot_be_made_is_named_in_one_line(machine, home):
    home.mkdir()
    (home / "for-browsers").write_text("")
    assert "for-browsers" in error_of("install")


def test_uninstall_keeps_the_data_unless_asked_and_never_other_files(machine, home):
    run("install")
    run("status")
    (home / "my notes.txt").write_text("mine")
    assert run_json("uninstall")[0]["data"] == str(home)
    assert list(machine.home.rglob(FILE)) == []
    assert (home / "store.sqlite3").exists()
    assert run_json("uninstall", "--delete-data") == [{"removed": [], "data": None}]
    assert [path.name for path in home.iterdir()] == ["my notes.txt"]


def test_uninstall_leaves_the_installation_of_another_data_folder(machine, tmp_path, monkeypatch):
    [installed] = run_json("install")
    monkeypatch.setenv("PAGEGLEAN_HOME", str(tmp_path / "another"))
    assert run_json("uninstall")[0]["removed"] == []
    assert all(Path(manifest).exists() for manifest in installed["manifests"])


def test_the_launcher_answers_with_no_environment_from_an_awkward_path(tmp_path):
    folder = tmp_path / "山田's $HOME 100% (書類) R&D^"
    folder.mkdir()
    (folder / "json.py").write_text("raise SystemExit('imported from the working folder')")
    assert greet(write_launcher(folder, Machine.current().system, folder)) == VERSION


@not_on_windows
def test_the_launcher_uses_its_own_data_folder_unless_the_browser_names_one(tmp_path):
    python = tmp_path / "私の python's"
    python.write_text('#!/bin/sh\nprintf %s "$PAGEGLEAN_HOME"')
    python.chmod(0o755)
    own = tmp_path / "履歴 $x"
    launcher = write_launcher(tmp_path, "linux", own, str(python))
    assert subprocess.check_output([launcher], env={}) == bytes(own)
    assert subprocess.check_output([launcher], env={"PAGEGLEAN_HOME": "/other"}) == b"/other"


def test_the_windows_launcher_is_a_silent_batch_file_that_survives_its_paths(tmp_path):
    launcher = write_launcher(tmp_path, "windows", Path("100%"), r"C:\山田 太郎\python.exe")
    lines = launcher.read_bytes().decode().split("\r\n")
    assert (launcher.suffix, lines[0]) == (".bat", "@echo off")
    assert [line.split()[1] for line in lines if line.startswith("%System")] == [
        "65001",
        "%before%",
    ]
    assert lines[4].endswith('set "PAGEGLEAN_HOME=100%%"')
    assert lines[5] == r'set "python=C:\山田 太郎\python.exe"'
    (own := tmp_path / "山田").mkdir()
    beside = write_launcher(own, "windows", own / "data", str(own / "python.exe")).read_bytes()
    assert beside.isascii()
    assert b"chcp" not in beside


def test_a_stores_id_is_admitted_by_its_own_family_and_outlasts_an_upgrade(machine):
    chrome, firefox = "abcdefghijklmnop" * 2, "copy@example.org"
    assert "from the browser's store" in run("install", "--extension-id", chrome).stdout
    run("install", "--extension-id", firefox)
    files = run_json("install")[0]["manifests"]
    chromium, mozilla = (json.loads(Path(file).read_bytes()) for file in files)
    assert chromium["allowed_origins"][1:] == [f"chrome-extension://{chrome}/"]
    assert mozilla["allowed_extensions"][1:] == [firefox]
    run("doctor")
    assert "not an extension's id" in run("install", "--extension-id", "*", status=2).stderr


def test_the_microsoft_stores_python_is_turned_away_with_the_remedy(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.base_prefix", r"C:\Program Files\WindowsApps\Python.3.12")
    installation = Installation(stand_in(tmp_path, "windows"), tmp_path / "AppData/Local/x")
    with pytest.raises(SetupError, match=r"install\.cmd"):
        installation.write_files()


@pytest.mark.parametrize(
    ("script", "message"),
    [
        (None, "has moved or gone"),
        ("echo No module named numpy>&2\nexit 1", "stopped as it started .No module named numpy"),
        ("echo Welcome to my shell", "printed b'Welcome"),
    ],
)
def test_each_way_that_a_host_fails_to_start_has_its_own_message(script, message, tmp_path):
    python, first_line = tmp_path / "python.cmd", "@echo off" if os.name == "nt" else "#!/bin/sh"
    if script:
        add_program(python).write_text(f"{first_line}\n{script}\n")
    with pytest.raises(SetupError, match=message):
        greet(write_launcher(tmp_path, Machine.current().system, tmp_path, str(python)))


def test_a_trial_on_windows_leaves_the_registry_as_it_found_it(tmp_path, home):
    machine, edge = stand_in(tmp_path, "windows"), known_browsers()["edge"]
    with borrowed_registration(edge, machine, tmp_path, tmp_path / "trial.bat"):
        assert len(machine.registry) == 1
    assert not machine.registry

    Installation(machine, home).register(edge)
    before = dict(machine.registry)
    with borrowed_registration(edge, machine, tmp_path, tmp_path / "trial.bat"):
        pass
    assert machine.registry == before


def test_each_store_package_has_only_its_own_manifest_keys(tmp_path):
    subprocess.run([sys.executable, ROOT / "scripts/package_extension.py", tmp_path], check=True)
    manifests = {}
    for store in ("chrome", "firefox"):
        with zipfile.ZipFile(tmp_path / f"pageglean-{VERSION}-{store}.zip") as package:
            manifests[store] = json.loads(package.read("manifest.json"))
            assert [name for name in package.namelist() if name.endswith(".ts")] == []
    chrome, firefox = manifests.values()
    assert chrome.keys() - firefox.keys() == {"minimum_chrome_version", "side_panel"}
    assert firefox.keys() - chrome.keys() == {"browser_specific_settings", "sidebar_action"}
    assert shared_manifest().keys() - chrome.keys() - firefox.keys() == {"key"}
    assert chrome["background"].keys() ^ firefox["background"].keys() == {
        "service_worker",
        "scripts",
    }
    assert "sidePanel" not in firefox["permissions"]
