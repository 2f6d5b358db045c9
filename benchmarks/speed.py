"""Everything that makes Pageglean light or heavy, measured in one run. Needs Linux and Chromium.

    uv run --group research python benchmarks/speed.py DATA LARGE [PART ...]

DATA holds the real pages. LARGE is a folder for a generated store of 100,000 pages, which is
built if it is not there and is only ever copied.
"""

import argparse
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from pageglean_host.system.startup import prepare_process

PARTS = ("import", "host", "browser")


def generated_store(folder: Path, pages: int) -> Path:
    script = Path(__file__).with_name("generated_history.py")
    if not folder.exists():
        subprocess.run([sys.executable, script, folder, "--pages", str(pages)], check=True)
    return folder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("large", type=Path)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    arguments = parser.parse_args()
    prepare_process()
    sys.path.append(str(Path(__file__).parents[1] / "tests"))
    for part in arguments.parts or PARTS:
        with tempfile.TemporaryDirectory() as folder:
            scratch, stores = Path(folder), {}
            if part != "import":
                stores[1000] = generated_store(scratch / "small", 1000)
                stores[100_000] = generated_store(arguments.large, 100_000)
            module = import_module(f"speed_of_{part}")
            for what, figure in module.measure(arguments.data, stores, scratch):
                print(f"{what:68} {figure}", flush=True)


if __name__ == "__main__":
    main()
