"""Where the extension and the host manifests are: inside the wheel, or in the checkout."""

import json
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
_ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parents[1]

EXTENSION = _ROOT / "extension"
MANIFESTS = _ROOT / "manifests"


def source_folder() -> str:
    """Where this package was installed from, if that was a folder and it has the installer."""
    from importlib.metadata import distributions
    from urllib.request import url2pathname

    for package in distributions(name="pageglean"):
        url = json.loads(package.read_text("direct_url.json") or "{}").get("url", "")
        folder = Path(url2pathname(url.removeprefix("file://")))
        if url.startswith("file://") and (folder / "install.sh").is_file():
            return str(folder)
    return ""
