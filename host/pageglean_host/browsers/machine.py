"""The facts about a computer that decide where its browsers keep things."""

import os
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, Self

from pageglean_host.browsers.registry import Registry, system_registry

System = Literal["linux", "macos", "windows"]
_SYSTEMS: dict[str, System] = {"darwin": "macos", "win32": "windows"}
_PROGRAM_FOLDERS = ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")


@dataclass(frozen=True)
class Machine:
    system: System
    home: Path
    environment: Mapping[str, str] = field(default_factory=dict)
    root: Path = Path("/")
    registry: Registry | None = None

    @classmethod
    def current(cls) -> Self:
        system = _SYSTEMS.get(sys.platform, "linux")
        return cls(system, Path.home(), os.environ, registry=system_registry())

    def paths(self, pattern: str) -> list[Path]:
        """Every path that a pattern of manifests/browsers.toml stands for here."""
        start, _, rest = pattern.partition("/")
        variables = self.environment
        folders = {
            "": [self.root],
            "{home}": [self.home],
            "{config}": [Path(variables.get("XDG_CONFIG_HOME") or self.home / ".config")],
            "{support}": [self.home / "Library/Application Support"],
            "{applications}": [self.root / "Applications", self.home / "Applications"],
            "{programs}": [Path(variables[name]) for name in _PROGRAM_FOLDERS if name in variables],
        }
        return [folder / rest for folder in folders[start]]
