"""Set up what the checks need, run every one of them, and report all that failed.

Name some checks to run only those: python3 scripts/check.py ruff mypy
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from environment import PROGRAMS, PYTHON, ROOT, prepare

Command = list[str]


def checks(scratch: Path) -> dict[str, list[Command]]:
    """A check's commands run in order, until one fails."""
    python, npx = str(PYTHON), ["npx", "--no", "--"]
    return {
        "ruff": [[python, "-m", "ruff", "check", "."]],
        "format": [[python, "-m", "ruff", "format", "--check", "."]],
        "mypy": [[python, "-m", "mypy"]],
        "imports": [[str(PROGRAMS / "lint-imports"), "--no-cache"]],
        "biome": [[*npx, "biome", "ci"]],
        "tsc": [[python, "scripts/generate_protocol.py", "--check"], [*npx, "tsc"]],
        "web-ext": [
            [python, "scripts/package_extension.py", str(scratch)],
            [*npx, "web-ext", "lint", "--source-dir", str(scratch / firefox_package_name())],
        ],
        "pytest": [[python, "-m", "pytest", "--numprocesses=2", "--dist=loadgroup"]],
    }


def firefox_package_name() -> str:
    manifest = json.loads((ROOT / "extension" / "manifest.json").read_bytes())
    return f"pageglean-{manifest['version']}-firefox.zip"


def install_node_tools() -> None:
    """If this fails, so do the checks that need the tools, and the others still run."""
    installed, wanted = ROOT / "node_modules" / ".package-lock.json", ROOT / "package-lock.json"
    if not installed.exists() or installed.stat().st_mtime < wanted.stat().st_mtime:
        succeeds(["npm", "ci", "--no-audit", "--no-fund", "--loglevel=error"])


def succeeds(command: Command) -> bool:
    program = shutil.which(command[0])
    if program is None:
        print(f"{command[0]} is not on PATH. The extension's checks need Node.js 20 or later.")
        return False
    settings = {"PATH": f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}", "NO_UPDATE_NOTIFIER": "1"}
    finished = subprocess.run([program, *command[1:]], cwd=ROOT, env=os.environ | settings)
    return finished.returncode == 0


def run_checks(chosen: dict[str, list[Command]]) -> list[str]:
    """The names of those that failed."""
    failed, summary = [], []
    for name, commands in chosen.items():
        print(f"\n== {name}", flush=True)
        started = time.monotonic()
        if not all(succeeds(command) for command in commands):
            failed.append(name)
        outcome = "FAILED" if name in failed else "ok"
        summary.append(f"{name:8} {outcome:6} {time.monotonic() - started:4.0f} s")
    print("", *summary, sep="\n", flush=True)
    return failed


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        known = checks(Path(scratch))
        parser = argparse.ArgumentParser(description=__doc__)
        parser.add_argument("names", nargs="*", metavar="CHECK", help=", ".join(known))
        names = parser.parse_args().names or list(known)
        if unknown := [name for name in names if name not in known]:
            parser.error(f"no check is called {unknown[0]}; choose from {', '.join(known)}")
        prepare("dev")
        if any(command[0] == "npx" for name in names for command in known[name]):
            install_node_tools()
        if failed := run_checks({name: known[name] for name in names}):
            sys.exit(f"Failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
