"""Everything that makes Pageglean light or heavy, each beside its baseline in the same run.

    uv run --group research python benchmarks/speed.py DATA LARGE [PART ...]

Needs Linux, Chromium, git and uv. DATA holds the real pages. LARGE is a folder for the generated
stores, which are built if they are not there and are never changed. By default the parts of the
main table are run.
"""

import argparse
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from kept_stores import KeptStores
from pageglean_host.system.startup import prepare_process

MAIN_PARTS = ("import", "regrouping", "scale", "painting", "memory")
OTHER_PARTS = ("pages", "host", "browser")


def main() -> None:
    parts = [*MAIN_PARTS, *OTHER_PARTS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("large", type=Path)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"there is no part called {min(unknown)}")
    prepare_process()
    sys.path.append(str(Path(__file__).parents[1] / "tests"))
    print("| Benchmark | Measured | Beside | Ratio |\n|---|---|---|---|")
    for part in arguments.parts or MAIN_PARTS:
        with tempfile.TemporaryDirectory() as scratch:
            measure = import_module(f"speed_of_{part}").measure
            for row in measure(
                arguments.data, KeptStores(arguments.large.resolve()), Path(scratch)
            ):
                ratio = "" if row.ratio is None else f"{row.ratio:#.3g}"
                print(f"| {row.what} | {row.measured} | {row.beside} | {ratio} |", flush=True)


if __name__ == "__main__":
    main()
