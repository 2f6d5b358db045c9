"""Run Windows' Python under Wine, with the wheels that a Windows user gets.

uv run scripts/windows.py -m pytest tests/core tests/host
uv run scripts/windows.py --code-page 932 -m pageglean_host.cli status

It needs wine and micromamba. Python and the Wine prefix are kept in the user's cache folder.
"""

import argparse
import hashlib
import os
import select
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

from uv import find_uv_bin

ROOT = Path(__file__).resolve().parents[1]
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "pageglean-ci/windows"
PYTHON = CACHE / "python"
PACKAGES = PYTHON / "Lib/site-packages"
VERSION = "3.12"
TEST_TOOLS = ("pytest", "hypothesis")
# Wine takes Windows' code pages from the locale.
LOCALES = {"1252": "en_US.UTF-8", "932": "ja_JP.UTF-8"}


def wine_environment(code_page: str) -> dict[str, str]:
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    return inherited | {
        "WINEPREFIX": str(CACHE / "wine"),
        "WINEDEBUG": "-all",
        # numpy needs the real C runtime, which comes with this Python.
        "WINEPATH": f"Z:{PYTHON};Z:{PYTHON}/Library/bin",
        "WINEDLLOVERRIDES": "mscoree,mshtml=;ucrtbase=n,b;winedbg.exe=d",
        "LOCPATH": str(CACHE / "locales"),
        "LC_ALL": LOCALES[code_page],
        "TZ": "UTC",
        "EXPECTED_CODE_PAGE": code_page,
    }


def prepare() -> None:
    if not (PYTHON / "python.exe").exists():
        create = ["micromamba", "create", "--quiet", "--yes", "--channel", "conda-forge"]
        quietly(*create, "--platform", "win-64", "--prefix", PYTHON, f"python={VERSION}")
    # `platform` would call it, and Wine lacks what it asks for.
    (PYTHON / "DLLs/_wmi.pyd").unlink(missing_ok=True)
    for name in LOCALES.values():
        if not (locale := CACHE / "locales" / name).exists():
            locale.parent.mkdir(exist_ok=True)
            quietly("localedef", "--charmap=UTF-8", "--inputfile", name.split(".")[0], locale)
    if not (CACHE / "wine").exists():
        quietly("wineboot", "--init")
        quietly("wine", "winecfg", "-v", "win10")
    install_dependencies()
    (PACKAGES / "pageglean.pth").write_text(f"Z:{ROOT / 'core'}\nZ:{ROOT / 'host'}\n", "utf-8")


def install_dependencies() -> None:
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    tools = [pin for pin in settings["dependency-groups"]["dev"] if pin.startswith(TEST_TOOLS)]
    wanted = [*settings["project"]["dependencies"], *tools]
    stamp = PACKAGES / f"installed-{hashlib.sha256(repr(wanted).encode()).hexdigest()[:16]}"
    if not stamp.exists():
        shutil.rmtree(PACKAGES)
        system = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", VERSION]
        install = [find_uv_bin(), "pip", "install", "--link-mode", "copy", "--target", PACKAGES]
        quietly(*install, *system, *wanted)
        stamp.touch()


def quietly(*command: str | Path) -> None:
    is_wine = str(command[0]).startswith("wine")
    environment = wine_environment("1252") if is_wine else None
    finished = subprocess.run(command, env=environment, capture_output=True, text=True)
    if finished.returncode:
        sys.exit(f"{finished.stdout}{finished.stderr}{command[0]} failed.")


def relay(process: "subprocess.Popen[bytes]", output: int) -> None:
    """Until the process ends. The console of a killed child can keep the pipe open for good."""
    while True:
        has_ended = process.poll() is not None
        if select.select([output], [], [], 1)[0]:
            if not (printed := os.read(output, 65536)):
                return
            sys.stdout.buffer.write(printed)
            sys.stdout.flush()
        elif has_ended:
            return


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False, add_help=False)
    parser.add_argument("--code-page", choices=LOCALES, default="1252")
    options, arguments = parser.parse_known_args()
    prepare()
    # Python cannot start on Wine's handles for files or /dev/null, so all its streams are pipes.
    with subprocess.Popen(
        ["wine", PYTHON / "python.exe", *arguments],
        env=wine_environment(options.code_page),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as python:
        assert python.stdin is not None
        assert python.stdout is not None
        python.stdin.close()
        relay(python, python.stdout.fileno())
    sys.exit(python.returncode)


if __name__ == "__main__":
    main()
