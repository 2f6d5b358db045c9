"""Set up what the checks need, run every one of them, and report all that failed.

Name some checks to run only those: python3 scripts/check.py ruff mypy
"""

import argparse
import os
import shutil
import subprocess
import sys
import time

from environment import PROGRAMS, PYTHON, ROOT, prepare

Command = list[str]
# A check whose tools are missing is left out, unless it was named or CI is set.
OPTIONAL_TOOLS = {"workflow": ["actionlint"], "windows": ["wine", "micromamba", "localedef"]}
NEEDING_NODE = {"biome", "tsc", "web-ext", "pytest"}
DEPENDING_ON_CODE_PAGE = ["tests/host/browsers", "tests/host/cli", "tests/host/files"]


def checks() -> dict[str, list[Command]]:
    """A check's commands run in order, until one fails."""
    python, npx = str(PYTHON), ["npx", "--no", "--"]
    wine = [python, "scripts/windows.py", "--code-page"]
    side_by_side = ["--numprocesses=2", "--dist=loadgroup"]
    return {
        "ruff": [[python, "-m", "ruff", "check", "."]],
        "format": [[python, "-m", "ruff", "format", "--check", "."]],
        "mypy": [[python, "-m", "mypy"]],
        "imports": [[str(PROGRAMS / "lint-imports"), "--no-cache"]],
        "biome": [[*npx, "biome", "ci"]],
        "tsc": [[python, "scripts/generate_protocol.py", "--check"], [*npx, "tsc"]],
        "web-ext": [[python, "scripts/lint_packages.py"]],
        "workflow": [["actionlint"]],
        "wheels": [[python, "scripts/check_wheels.py"]],
        "pytest": [[python, "-m", "pytest", *side_by_side]],
        "windows": [
            [*wine, "1252", "-m", "pytest", *side_by_side, "tests/core", "tests/host"],
            [*wine, "932", "-m", "pytest", *side_by_side, *DEPENDING_ON_CODE_PAGE],
        ],
    }


def missing_tools(name: str) -> list[str]:
    return [tool for tool in OPTIONAL_TOOLS.get(name, ()) if not shutil.which(tool)]


def install_node_tools() -> None:
    """If this fails, so do the checks that need the tools, and the others still run."""
    installed, wanted = ROOT / "node_modules" / ".package-lock.json", ROOT / "package-lock.json"
    if not installed.exists() or installed.stat().st_mtime < wanted.stat().st_mtime:
        succeeds(["npm", "ci", "--no-audit", "--no-fund", "--loglevel=error"])


def succeeds(command: Command) -> bool:
    program = shutil.which(command[0])
    if program is None:
        print(f"{command[0]} is not on PATH. docs/developing.md lists what the checks need.")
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
    known = checks()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="CHECK", help=", ".join(known))
    named = parser.parse_args().names
    is_strict = named or os.environ.get("CI")
    left_out = [] if is_strict else [name for name in known if missing_tools(name)]
    names = [name for name in named or known if name not in left_out]
    if unknown := [name for name in names if name not in known]:
        parser.error(f"no check is called {unknown[0]}; choose from {', '.join(known)}")
    prepare("dev")
    if NEEDING_NODE.intersection(names):
        install_node_tools()
    failed = run_checks({name: known[name] for name in names})
    for name in left_out:
        print(f"{name:8} left out, for want of {' and '.join(missing_tools(name))}")
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
