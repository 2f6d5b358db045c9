"""Where the extension and the host manifests are: inside the wheel, or in the checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
_ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parents[1]

EXTENSION = _ROOT / "extension"
MANIFESTS = _ROOT / "manifests"
