"""Host manifests, and the folders and registry keys through which browsers find them."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from string import Template
from typing import Any

from pageglean_host.browsers.catalogue import Browser, Family
from pageglean_host.browsers.extension import extension_id, family_of_id
from pageglean_host.browsers.machine import Machine
from pageglean_host.browsers.registry import Registry
from pageglean_host.system.resources import MANIFESTS

HOST_NAME = "org.pageglean.host"


@dataclass(frozen=True)
class Folder:
    """On Linux and macOS, the manifest lies in a folder that the browser knows."""

    path: Path

    def __str__(self) -> str:
        return str(self._file)

    @property
    def _file(self) -> Path:
        return self.path / f"{HOST_NAME}.json"

    def manifest(self) -> Path | None:
        return self._file if self._file.exists() else None

    def register(self, family: Family, launcher: Path, store_ids: Sequence[str] = ()) -> Path:
        return _write_manifest(self._file, family, launcher, store_ids)

    def unregister(self) -> None:
        self._file.unlink(missing_ok=True)


@dataclass(frozen=True)
class RegistryKey:
    """On Windows, a key names the manifest, which lies beside the launcher."""

    registry: Registry
    vendor_key: str

    def __str__(self) -> str:
        return rf"{self.vendor_key}\NativeMessagingHosts\{HOST_NAME}"

    def manifest(self) -> Path | None:
        value = self.registry.read(str(self))
        return None if value is None else Path(value)

    def register(self, family: Family, launcher: Path, store_ids: Sequence[str] = ()) -> Path:
        file = _write_manifest(
            launcher.with_name(f"{HOST_NAME}.{family}.json"), family, launcher, store_ids
        )
        self.registry.write(str(self), str(file))
        return file

    def unregister(self) -> None:
        if self.manifest():
            self.registry.delete(str(self))


Place = Folder | RegistryKey


def own_places(browser: Browser, machine: Machine, profile: Path | None = None) -> list[Place]:
    """Where to register. Only Chromium's family, and not on Windows, looks in its profile."""
    looks_in_profile = browser.family == "chromium" and machine.system != "windows"
    if profile and looks_in_profile and not browser.on(machine).ignores_profile:
        return [Folder(profile.absolute() / "NativeMessagingHosts")]
    return _places(browser.on(machine).register, machine)


def searched_places(browser: Browser, machine: Machine, profile: Path | None = None) -> list[Place]:
    """Everywhere the browser looks, in order. It uses the first manifest that it finds."""
    return own_places(browser, machine, profile) + _places(browser.on(machine).also_read, machine)


def host_manifest(family: Family, launcher: Path, store_ids: Sequence[str] = ()) -> dict[str, Any]:
    manifest: dict[str, Any] = json.loads((MANIFESTS / f"{family}.json").read_bytes())
    ids = [extension_id(family), *(each for each in store_ids if family_of_id(each) == family)]
    key = "allowed_origins" if family == "chromium" else "allowed_extensions"
    admitted = [Template(manifest[key][0]).substitute(extension_id=each) for each in ids]
    return manifest | {"path": str(launcher), key: list(dict.fromkeys(admitted))}


def read_manifest(file: Path) -> dict[str, Any] | None:
    """None unless the file holds a JSON object."""
    try:
        manifest = json.loads(file.read_bytes())
    except (OSError, ValueError):
        return None
    return manifest if isinstance(manifest, dict) else None


def launcher_named_by(file: Path) -> Path | None:
    path = (read_manifest(file) or {}).get("path")
    return file.parent / path if isinstance(path, str) else None


def _places(patterns: tuple[str, ...], machine: Machine) -> list[Place]:
    if machine.registry is not None:
        return [RegistryKey(machine.registry, key) for key in patterns]
    return [Folder(path) for pattern in patterns for path in machine.paths(pattern)]


def _write_manifest(file: Path, family: Family, launcher: Path, store_ids: Sequence[str]) -> Path:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(
        json.dumps(host_manifest(family, launcher, store_ids), indent=2) + "\n", encoding="utf-8"
    )
    return file
