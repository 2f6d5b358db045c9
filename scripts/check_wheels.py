"""Check that Pageglean installs without a compiler on Windows and macOS.

uv run scripts/check_wheels.py
"""

import subprocess
import sys
from itertools import product
from pathlib import Path

from uv import find_uv_bin

PROJECT = Path(__file__).resolve().parents[1] / "pyproject.toml"
SYSTEMS = (
    "x86_64-pc-windows-msvc",
    "aarch64-pc-windows-msvc",
    "aarch64-apple-darwin",
    "x86_64-apple-darwin",
)
PYTHONS = ("3.11", "3.12", "3.13", "3.14")
# It has no wheel, and holds only a dictionary and a few lines of Python.
PURE_PYTHON = "ipadic"


def fault(system: str, python: str) -> str:
    command = [find_uv_bin(), "pip", "compile", "--quiet", str(PROJECT)]
    command += ["--python-platform", system, "--python-version", python]
    command += ["--only-binary", ":all:", "--no-binary", PURE_PYTHON]
    finished = subprocess.run(command, capture_output=True, text=True)
    return finished.stderr if finished.returncode else ""


def main() -> None:
    has_failed = False
    for system, python in product(SYSTEMS, PYTHONS):
        found = fault(system, python)
        print(f"{system}, Python {python}: {found or 'ok'}", flush=True)
        has_failed |= bool(found)
    sys.exit(has_failed)


if __name__ == "__main__":
    main()
