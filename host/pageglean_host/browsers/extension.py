"""The extension's ids, and copies and packages of it."""

import base64
import hashlib
import json
import re
import zipfile
from pathlib import Path
from typing import Any

from pageglean_host.browsers.catalogue import Family
from pageglean_host.system.resources import EXTENSION, source_folder

Manifest = dict[str, Any]
_MANIFEST = "manifest.json"
_SOURCE = "common/source.js"
_HEX_TO_LETTERS = str.maketrans("0123456789abcdef", "abcdefghijklmnop")
# Type declarations and checkers' settings mean nothing to a browser.
_DEVELOPMENT_FILES = (".d.ts", "tsconfig.json", "jsconfig.json")


def shared_manifest() -> Manifest:
    """The manifest that both families of browser load."""
    manifest: Manifest = json.loads((EXTENSION / _MANIFEST).read_bytes())
    return manifest


def manifest_for(family: Family) -> Manifest:
    """The manifest without the keys of the other family, which draw warnings."""
    manifest = shared_manifest()
    if family == "chromium":
        del manifest["browser_specific_settings"], manifest["sidebar_action"]
        del manifest["background"]["scripts"]
    else:
        del manifest["key"], manifest["minimum_chrome_version"], manifest["side_panel"]
        del manifest["background"]["service_worker"]
        manifest["permissions"].remove("sidePanel")
    return manifest


def extension_id(family: Family) -> str:
    manifest = shared_manifest()
    if family == "firefox":
        return str(manifest["browser_specific_settings"]["gecko"]["id"])
    digest = hashlib.sha256(base64.b64decode(manifest["key"])).hexdigest()
    return digest[:32].translate(_HEX_TO_LETTERS)


def family_of_id(identifier: str) -> Family | None:
    """None if it is no extension's id."""
    if re.fullmatch("[a-p]{32}", identifier):
        return "chromium"
    is_firefox = re.fullmatch(r"[\w.-]*@[\w.-]+|\{[\da-fA-F-]{36}\}", identifier, re.ASCII)
    return "firefox" if is_firefox else None


def oldest_version(family: Family) -> int:
    """The first major version of the browser that the extension accepts."""
    manifest = shared_manifest()
    if family == "firefox":
        version = manifest["browser_specific_settings"]["gecko"]["strict_min_version"]
    else:
        version = manifest["minimum_chrome_version"]
    return int(version.partition(".")[0])


def copy_extension(folder: Path, manifest: Manifest) -> None:
    """Make `folder` hold this release's files and no others.

    The folder itself stays, since a running browser may have the extension loaded from it.
    """
    wanted = {folder / name: content for name, content in _files(manifest, source_folder()).items()}
    for path in sorted(folder.rglob("*"), reverse=True):
        if not path.is_dir() and path not in wanted:
            path.unlink()
        elif path.is_dir() and not any(path.iterdir()):
            path.rmdir()
    for path, content in wanted.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


def is_current_copy(folder: Path, family: Family) -> bool:
    return all(
        (folder / name).is_file() and (folder / name).read_bytes() == content
        for name, content in _files(manifest_for(family), source_folder()).items()
    )


def pack_extension(archive: Path, manifest: Manifest, source: str = "") -> None:
    """Write a zip file that depends only on the extension's files, not on when it was made."""
    with zipfile.ZipFile(archive, "w") as package:
        for name, content in sorted(_files(manifest, source).items()):
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            package.writestr(entry, content, zipfile.ZIP_DEFLATED)


def _files(manifest: Manifest, source: str) -> dict[str, bytes]:
    files = {
        path.relative_to(EXTENSION).as_posix(): path.read_bytes()
        for path in EXTENSION.rglob("*")
        if path.is_file()
        and not path.name.startswith(".")
        and not path.name.endswith(_DEVELOPMENT_FILES)
    }
    files[_SOURCE] = files[_SOURCE].replace(b'""', json.dumps(source).encode())
    return files | {_MANIFEST: json.dumps(manifest, indent=2).encode() + b"\n"}
