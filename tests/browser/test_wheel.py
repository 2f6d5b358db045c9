"""The package as a user gets it: built from the sdist, and installed away from the checkout."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from uv import find_uv_bin

from support.offline_browsers import path_with_offline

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
