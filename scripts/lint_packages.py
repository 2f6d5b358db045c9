"""Build both store packages, and lint each with web-ext."""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

# The linter is Mozilla's, and asks every package for two keys that only Firefox reads.
ONLY_FOR_FIREFOX = {"BACKGROUND_SERVICE_WORKER_NOFALLBACK", "ADDON_ID_REQUIRED"}


def errors_in(package: Path) -> list[str]:
    npx = shutil.which("npx") or "npx"
    command = [npx, "--no", "--", "web-ext", "lint", "--output=json", f"--source-dir={package}"]
    report = json.loads(subprocess.run(command, stdout=subprocess.PIPE).stdout)
    allowed = ONLY_FOR_FIREFOX if package.stem.endswith("chrome") else set()
    found = [each for each in report["errors"] if each["code"] not in allowed]
    return [f"{each.get('file', '')}: {each['message']}" for each in found]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        builder = Path(__file__).with_name("package_extension.py")
        built = subprocess.check_output([sys.executable, builder, folder], text=True).splitlines()
        errors = {Path(package).name: errors_in(Path(package)) for package in built}
    for name, found in errors.items():
        print(f"{name}: {len(found)} errors", *found, sep="\n")
    sys.exit(any(errors.values()))


if __name__ == "__main__":
    main()
