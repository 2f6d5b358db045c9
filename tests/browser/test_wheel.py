"""The package as a user gets it: built from the sdist, and installed away from the checkout."""

import json
import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from uv import find_uv_bin

from support.host_process import HostProcess
from support.offline_browsers import path_with_offline
from support.stores import address, article

ROOT = Path(__file__).parents[2]


def uv(*arguments, **variables):
    command = [find_uv_bin(), "--quiet", *arguments]
    subprocess.run(command, env=os.environ | variables, check=True, timeout=400)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    uv("build", "--out-dir", folder, ROOT)
    [built] = folder.glob("*.whl")
    return built


def test_the_wheel_holds_every_file_of_the_product_and_its_licences(wheel):
    places = {
        "core/": "",
        "host/": "",
        "extension/": "pageglean_host/bundled/extension/",
        "manifests/": "pageglean_host/bundled/manifests/",
    }
    wanted = {
        place + file.relative_to(ROOT / folder).as_posix()
        for folder, place in places.items()
        for file in (ROOT / folder).rglob("*")
        if file.is_file() and "__pycache__" not in file.parts
    }
    with zipfile.ZipFile(wheel) as archive:
        held = set(archive.namelist())
    about = {name for name in held if ".dist-info/" in name}
    assert held - about == wanted
    assert {"LICENSE", "NOTICE.md"} <= {Path(name).name for name in about}


def test_the_installed_wheel_runs_the_browser_loop_with_janome_alone(wheel, tmp_path):
    tools, programs = tmp_path / "私の tools", tmp_path / "bin"
    (tmp_path / "without.txt").write_text("fugashi\nipadic\n")
    uv(
        *("tool", "install", "--python", sys.executable, "--excludes", tmp_path / "without.txt"),
        wheel,
        UV_TOOL_DIR=str(tools),
        UV_TOOL_BIN_DIR=str(programs),
    )
    assert list(tools.glob("*/lib/*/site-packages/janome"))
    assert not list(tools.glob("*/lib/*/site-packages/fugashi"))
    variables = {"HOME": str(tmp_path), "PATH": path_with_offline("chromium", tmp_path)}

    def pageglean(*arguments):
        command = [programs / "pageglean", *arguments, "--json"]
        printed = subprocess.check_output(command, cwd=tmp_path, env=variables, timeout=300)
        return [json.loads(line) for line in printed.splitlines()]

    [installed] = pageglean("install", "--browser", "chromium")
    assert str(tools) in Path(installed["launcher"]).read_text()
    assert {"link": "launcher", "status": "ok"}.items() <= pageglean("doctor")[0].items()
    [found] = pageglean("try", "--headless", "--browser", "chromium")
    assert found["pairs"]
    assert found["similar"]
    assert any(not label.isascii() for label in found["groups"])


def test_the_readmes_line_installs_and_then_upgrades_under_a_running_host(tmp_path):
    home = tmp_path / "山田 & co"
    kept = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    cache = subprocess.check_output([find_uv_bin(), "cache", "dir"], text=True).strip()
    path = os.pathsep.join([str(Path(find_uv_bin()).parent), os.environ["PATH"]])
    variables = kept | {"HOME": str(home), "PATH": path, "UV_CACHE_DIR": cache}
    variables["PAGEGLEAN_HOME"] = str(home / "data")

    def install():
        line = ["sh", "install.sh", "--browser", "chromium"]
        return subprocess.check_output(line, cwd=ROOT, env=variables, text=True, timeout=600)

    assert "Load unpacked" in install()
    [file] = home.glob(".config/chromium/NativeMessagingHosts/*.json")
    launcher = [json.loads(file.read_bytes())["path"]]
    with HostProcess(launcher, env=variables) as host:
        host.record(address(1), article(1))
        install()
        host.process.wait(60)
    with HostProcess(launcher, env=variables) as host:
        assert host.ask("settings")["pages"] == 1
    assert len(list(home.glob(".local/share/pageglean-program/*"))) == 1
    assert subprocess.run([home / ".local/bin/pageglean", "--version"]).returncode == 0


def test_the_listing_gives_a_reason_for_every_permission_and_no_other():
    manifest = json.loads((ROOT / "extension/manifest.json").read_bytes())
    keys = ("permissions", "optional_permissions", "host_permissions")
    listing = (ROOT / "docs/store-listing.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (`[^|]+) \|", listing, re.MULTILINE)
    assert set(re.findall("`(.+?)`", " ".join(rows))) == {
        name for key in keys for name in manifest.get(key, [])
    }
