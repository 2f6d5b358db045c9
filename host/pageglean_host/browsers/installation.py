"""Put the launcher and the extension in place and register them, and undo that."""

import json
import sys
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pageglean_host.browsers import SetupError
from pageglean_host.browsers.catalogue import Browser, Family, known_browsers
from pageglean_host.browsers.extension import copy_extension, manifest_for, pack_extension
from pageglean_host.browsers.launcher import launcher_in, write_launcher
from pageglean_host.browsers.machine import Machine
from pageglean_host.browsers.registration import Place, launcher_named_by, own_places
from pageglean_host.store.holders import stop_holders
from pageglean_host.system.home import delete
from pageglean_host.system.resources import source_folder

Target = tuple[Browser, Path | None]
"""A browser, and the folder that it is given with --user-data-dir, if any."""


@dataclass(frozen=True)
class Installation:
    """Its paths depend only on the data folder, so they stay the same across upgrades."""

    machine: Machine
    data: Path

    @property
    def folder(self) -> Path:
        return self.data / "for-browsers"

    @property
    def launcher(self) -> Path:
        return launcher_in(self.folder, self.machine.system)

    @property
    def firefox_package(self) -> Path:
        return self.folder / "pageglean.xpi"

    def extension(self, family: Family) -> Path:
        return self.folder / f"{family}-extension"

    def write_files(self) -> None:
        _refuse_store_python(self.machine, self.data)
        for folder in (self.data, self.folder):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_launcher(self.folder, self.machine.system, self.data)
        copy_extension(self.extension("chromium"), manifest_for("chromium"))
        copy_extension(self.extension("firefox"), manifest_for("firefox"))
        pack_extension(self.firefox_package, manifest_for("firefox"), source_folder())

    def register(self, browser: Browser, profile: Path | None = None) -> list[Path]:
        """Returns the manifests that were written."""
        if profile:
            self._remember([*self.profiles(), (browser, profile.absolute())])
        places = own_places(browser, self.machine, profile)
        return [place.register(browser.family, self.launcher, self.store_ids()) for place in places]

    def admit(self, store_ids: Iterable[str]) -> None:
        """From the next `register` on. They are remembered, so that an upgrade keeps them."""
        ids = sorted({*self.store_ids(), *store_ids})
        self._id_list.write_text("".join(f"{each}\n" for each in ids), encoding="utf-8")

    def store_ids(self) -> list[str]:
        return self._id_list.read_text(encoding="utf-8").split() if self._id_list.exists() else []

    def remove(self) -> list[str]:
        """Returns the registrations that were removed. The user's data stays."""
        targets = [*((browser, None) for browser in known_browsers().values()), *self.profiles()]
        removed = []
        for browser, profile in targets:
            for place in own_places(browser, self.machine, profile):
                if self._may_remove(place):
                    place.unregister()
                    removed.append(str(place))
        # No browser can start a host now, and Windows deletes nothing that one is using.
        stop_holders()
        delete(self.folder)
        return removed

    def profiles(self) -> list[tuple[Browser, Path]]:
        """Those that `register` was given. Nothing else on the computer says where they are."""
        by_name = {browser.name: browser for browser in known_browsers().values()}
        with suppress(OSError, ValueError, LookupError, TypeError):
            noted = json.loads(self._profile_list.read_bytes())
            return [(by_name[name], Path(profile)) for name, profile in noted]
        return []

    @property
    def _id_list(self) -> Path:
        return self.folder / "extension-ids.txt"

    @property
    def _profile_list(self) -> Path:
        return self.folder / "profiles.json"

    def _remember(self, profiles: Iterable[Target]) -> None:
        noted = sorted({(browser.name, str(profile)) for browser, profile in profiles})
        self._profile_list.write_text(json.dumps(noted), encoding="utf-8")

    def _may_remove(self, place: Place) -> bool:
        """Not the registration of a working installation that has another data folder."""
        manifest = place.manifest()
        if manifest is None:
            return False
        launcher = launcher_named_by(manifest)
        return launcher is None or not launcher.exists() or launcher == self.launcher


def _refuse_store_python(machine: Machine, data: Path) -> None:
    """Windows sends what a Store app writes under AppData to a place that only that app sees."""
    is_from_store = machine.system == "windows" and "windowsapps" in sys.base_prefix.lower()
    if is_from_store and "appdata" in (part.lower() for part in data.parts):
        raise SetupError(
            "This is the Microsoft Store's Python, whose files browsers cannot see."
            " Run install.cmd, which brings a Python of its own."
        )
