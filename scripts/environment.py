"""Make the checkout's .venv, with uv if it is on PATH and with venv and pip otherwise."""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
OLDEST_PYTHON = (3, 11)


def prepare(*groups: str) -> None:
    """Install Pageglean and these dependency groups, unless that is done already."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Pageglean needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    settings = (ROOT / "pyproject.toml").read_bytes()
    # An environment does not survive a move of the checkout, so its place counts too.
    fingerprint = hashlib.sha256(settings + os.fsencode(ROOT)).hexdigest()
    stamp = VENV / "-".join(["prepared", *groups])
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == fingerprint:
        return
    print(f"Installing Pageglean and its dependencies into {VENV}", file=sys.stderr, flush=True)
    requirements = ["--editable", ".", *_requirements(settings, groups)]
    if uv := shutil.which("uv"):
        if not PYTHON.exists():
            _run(uv, "venv", "--quiet", "--allow-existing", "--python", sys.executable, VENV)
        _run(uv, "pip", "install", "--quiet", "--python", PYTHON, *requirements)
    else:
        if not PYTHON.with_stem("pip").exists():
            advice = "On Debian and Ubuntu, install the package python3-venv."
            _run(sys.executable, "-m", "venv", VENV, advice=advice)
        # Compiling every module of scipy and janome would double the wait.
        options = ["--quiet", "--no-compile", "--disable-pip-version-check"]
        _run(PYTHON, "-m", "pip", "install", *options, *requirements)
    stamp.write_text(fingerprint)


def _requirements(settings: bytes, groups: tuple[str, ...]) -> list[str]:
    """Read here, because the pip that comes with Python 3.11 does not know dependency groups."""
    import tomllib  # Not in the Pythons that `prepare` turns away.

    known = tomllib.loads(settings.decode())["dependency-groups"]
    return [requirement for group in groups for requirement in known[group]]


def _run(*command: "str | Path", advice: str = "The lines above say why.") -> None:
    if subprocess.run(command, cwd=ROOT).returncode:
        sys.exit(f"Setting up {VENV} failed. {advice}")
