"""Build the packages for the Chrome Web Store and for Firefox, each with only its own keys."""

import argparse
from pathlib import Path

from pageglean_host.browsers.extension import manifest_for, pack_extension


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path("dist"), help="default: dist")
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    manifests = {"chrome": manifest_for("chromium"), "firefox": manifest_for("firefox")}
    # The store refuses a package with a key, and supplies its own.
    del manifests["chrome"]["key"]
    for store, manifest in manifests.items():
        archive = folder / f"pageglean-{manifest['version']}-{store}.zip"
        pack_extension(archive, manifest)
        print(archive)


if __name__ == "__main__":
    main()
