import json
import shutil
from pathlib import Path

import pytest

from pageglean_host.browsers.catalogue import known_browsers
from pageglean_host.browsers.diagnosis import check_installation
from pageglean_host.browsers.installation import Installation
from pageglean_host.browsers.launcher import write_launcher
from pageglean_host.browsers.registration import own_places
from support.command_line import error_of, run, run_json
from support.machines import add_program, not_on_windows, stand_in


@pytest.fixture
def installation(machine, home):
    installation = Installation(machine, home)
    installation.write_files()
    for name in ("chromium", "firefox"):
        installation.register(known_browsers()[name])
    return installation


@pytest.fixture
def manifest(installation):
    [place] = own_places(known_browsers()["chromium"], installation.machine)
    return place.manifest()


def complaints(status):
    """What doctor says about each link that has this status. A failure must set the exit code."""
    findings = run_json("doctor", status=int(status == "failed"))
    said = {}
    for finding in findings:
        if finding["status"] == status:
            said.setdefault(finding["link"], f"{finding['detail']} {finding['remedy']}")
    return said


def edit(manifest, **changes):
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | changes))


def test_a_sound_installation_passes_and_doctor_creates_no_store(installation, home):
    findings = run_json("doctor")
    assert {finding["status"] for finding in findings} == {"ok"}
    links = {finding["link"] for finding in findings}
    assert links == {"launcher", "extension", "browser", "manifest", "sqlite", "store"}
    assert not (home / "store.sqlite3").exists()


def test_before_installing_the_remedy_is_to_install(machine):
    said = complaints("failed")
    assert said.keys() == {"launcher", "manifest"}
    assert all("pageglean install" in text for text in said.values())


def test_a_browser_that_was_left_out_is_only_a_warning(installation):
    own_places(known_browsers()["chromium"], installation.machine)[0].unregister()
    assert "pageglean install --browser chromium" in complaints("warning")["manifest"]


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"path": "/gone/pageglean-host"}, "a launcher that is gone"),
        ({"path": __file__}, "another installation"),
        ({"path": None}, "not a host manifest"),
        ({"allowed_origins": []}, "does not admit this extension"),
    ],
)
def test_a_wrong_manifest_is_named_with_its_fault(manifest, changes, fault):
    edit(manifest, **changes)
    [(link, text)] = complaints("failed").items()
    assert link == "manifest"
    assert fault in text
    assert "org.pageglean.host" in text


@not_on_windows
def test_a_second_manifest_is_shown_with_the_one_that_wins(manifest, tmp_path):
    stale = tmp_path / "etc/chromium/native-messaging-hosts" / manifest.name
    stale.parent.mkdir(parents=True)
    edit(Path(shutil.copy(manifest, stale)), path="/opt/old/pageglean-host")
    assert f"second one at {stale}. {manifest} wins" in complaints("warning")["manifest"]


def test_on_windows_a_key_that_names_a_lost_file_is_reported(tmp_path, home):
    machine = stand_in(tmp_path, "windows")
    add_program(tmp_path / "Program Files/Microsoft/Edge/Application/msedge.exe")
    key = r"HKCU\Software\Google\Chrome\NativeMessagingHosts\org.pageglean.host"
    machine.registry[key] = str(tmp_path / "gone.json")
    [finding] = (f for f in check_installation(Installation(machine, home)) if f.link == "manifest")
    assert finding.status == "failed"
    assert f"Edge uses {key}" in finding.detail


def test_a_moved_python_is_blamed_on_the_launcher(installation):
    write_launcher(installation.folder, installation.machine.system, installation.data, "/gone/py")
    [(link, text)] = complaints("failed").items()
    assert link == "launcher"
    assert "moved" in text


def test_an_extension_from_another_version_is_noticed(installation):
    (installation.extension("chromium") / "manifest.json").write_text("{}")
    assert "reload" in complaints("warning")["extension"]


@not_on_windows
def test_a_browser_that_is_too_old_is_named(installation, tmp_path):
    add_program(tmp_path / "bin/firefox", "Mozilla Firefox 115.3.0esr")
    assert "Firefox 115" in complaints("failed")["browser"]


@not_on_windows
@pytest.mark.parametrize(
    ("trace", "words"),
    [
        ("snap/firefox", ["Firefox", "Snap", "permission-set"]),
        ("snap/chromium", ["Chromium", "Snap", "own package"]),
        (".var/app/com.brave.Browser", ["Brave", "Flatpak", "own package"]),
        (".var/app/org.mozilla.firefox", ["Firefox", "Flatpak", "messaging-proxy"]),
    ],
)
def test_a_sandbox_is_named_with_the_next_step(installation, trace, words):
    (installation.machine.home / trace).mkdir(parents=True)
    text = complaints("warning")["browser"]
    assert [word for word in words if word in text] == words


@not_on_windows
def test_try_does_not_take_ubuntus_snap_script_for_a_browser(machine, tmp_path):
    (machine.home / "snap/firefox").mkdir(parents=True)
    add_program(tmp_path / "bin/firefox", "/snap/bin/firefox")
    assert "only as a Snap" in error_of("try", "--browser", "firefox")


def test_a_damaged_store_is_reported_and_left_as_it_is(installation, home):
    (home / "store.sqlite3").write_bytes(b"not a database" * 100)
    assert "pageglean rebuild" in complaints("failed")["store"]
    assert (home / "store.sqlite3").read_bytes() == b"not a database" * 100


def test_a_store_from_a_later_release_is_reported(installation, db):
    db.execute("PRAGMA user_version = 999")
    assert "Upgrade Pageglean" in complaints("failed")["store"]


def test_doctor_tells_people_when_no_browser_has_been_heard_from(installation, db):
    printed = run("doctor").stdout
    assert "No browser has sent a page yet" in printed
    assert printed.endswith("Nothing is broken.\n")
