"""Stand-in computers of each system, inside a temporary folder."""

import os

import pytest

from pageglean_host.browsers.machine import Machine

not_on_windows = pytest.mark.skipif(os.name == "nt", reason="is about what Windows does not have")


class StandInRegistry(dict):
    read, write, delete = dict.get, dict.__setitem__, dict.__delitem__


def stand_in(folder, system):
    home = folder / "山田 太郎"
    home.mkdir(exist_ok=True)
    environment = {"PATH": str(folder / "bin")}
    if system != "windows":
        return Machine(system, home, environment, root=folder)
    environment["PROGRAMFILES"] = str(folder / "Program Files")
    return Machine(system, home, environment, root=folder, registry=StandInRegistry())


def add_program(path, says=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\necho '{says}'\n")
    path.chmod(0o755)
    return path
