"""The script that a browser starts, and a greeting to prove that it answers."""

import io
import ntpath
import os
import shlex
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from pageglean_host.browsers import SetupError
from pageglean_host.browsers.machine import System
from pageglean_host.system.framing import read_messages, write_message
from pageglean_host.system.home import HOME_VARIABLE

# -E and -P keep the browser's variables and working folder from choosing what Python imports.
_ARGUMENTS = "-E -P -m pageglean_host.messaging"
_SECONDS_TO_ANSWER = 60
# What sh exits with when it cannot start a program.
_NOT_FOUND = (126, 127)
# Without these, Windows can start neither a batch file nor Python.
_ESSENTIAL_VARIABLES = ("SYSTEMROOT", "COMSPEC")


def launcher_in(folder: Path, system: System) -> Path:
    return folder / ("pageglean-host.bat" if system == "windows" else "pageglean-host")


def write_launcher(folder: Path, system: System, data: Path, python: str = sys.executable) -> Path:
    """It needs nothing from its environment, and uses `data` unless the browser names a folder."""
    script = (
        _batch_file(folder, python, data) if system == "windows" else _shell_script(python, data)
    )
    launcher = launcher_in(folder, system)
    launcher.write_bytes(script.encode(errors="surrogateescape"))
    launcher.chmod(0o700)
    return launcher


def _shell_script(python: str, data: Path) -> str:
    return (
        "#!/bin/sh\n"
        f'[ -n "${HOME_VARIABLE}" ] || export {HOME_VARIABLE}={shlex.quote(str(data))}\n'
        f"exec {shlex.quote(python)} {_ARGUMENTS}\n"
    )


def _batch_file(folder: Path, python: str, data: Path) -> str:
    def setting(name: str, path: str) -> str:
        # From the launcher's own folder, the way is often free of the user's name.
        with suppress(ValueError):
            if not path.isascii() and (way := ntpath.relpath(path, folder)).isascii():
                return f'set "{name}=%~dp0{way.replace("%", "%%")}"'
        return f'set "{name}={path.replace("%", "%%")}"'

    paths = [
        f"if not defined {HOME_VARIABLE} {setting(HOME_VARIABLE, str(data))}",
        setting("python", python),
    ]
    if not "".join(paths).isascii():
        # Those lines are UTF-8. Left to itself, chcp would swallow the browser's first message.
        chcp = r"%SystemRoot%\System32\chcp.com"
        paths = [
            f"""for /f "tokens=2 delims=:." %%p in ('{chcp} ^<nul') do set before=%%p""",
            f"{chcp} 65001 <nul >nul",
            *paths,
            f"{chcp} %before% <nul >nul",
        ]
    # cmd reads a line at a time, and an upgrade may have rewritten the file by the host's end.
    start = f'"%python%" {_ARGUMENTS} & exit /b'
    check = f'if not exist "%python%" (echo No such file>&2 & exit /b {_NOT_FOUND[-1]})'
    lines = ["@echo off", "setlocal DisableDelayedExpansion", *paths, check, start]
    return "".join(f"{line}\r\n" for line in lines)


def greet(launcher: Path) -> str:
    """Start the host as a browser would, on a scratch store. Returns the host's version."""
    finished = _run(launcher, {"id": 1, "type": "hello"})
    match next(read_messages(io.BytesIO(finished.stdout)), None):
        case {"result": {"version": str(version)}}:
            return version
        case {"error": {"message": str(message)}}:
            raise SetupError(f"The host answered with an error: {message}")
    if finished.stdout:
        raise SetupError(f"The host printed {finished.stdout[:60]!r} in place of a reply.")
    last_line = finished.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    if finished.returncode in _NOT_FOUND:
        raise SetupError(f"The Python that the launcher names has moved or gone ({last_line}).")
    raise SetupError(f"The host stopped as it started ({last_line or 'with no message'}).")


def _command(launcher: Path) -> str | list[Path]:
    if sys.platform != "win32":
        return [launcher]
    # As browsers do. Without both pairs of quotes, cmd would cut the path at an ampersand.
    return f'"{os.environ["COMSPEC"]}" /d /s /c ""{launcher}""'


def _run(launcher: Path, request: object) -> "subprocess.CompletedProcess[bytes]":
    frame = io.BytesIO()
    write_message(frame, request)
    essentials = {name: os.environ[name] for name in _ESSENTIAL_VARIABLES if name in os.environ}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        try:
            return subprocess.run(
                _command(launcher),
                input=frame.getvalue(),
                capture_output=True,
                cwd=launcher.parent,
                env=essentials | {HOME_VARIABLE: scratch},
                timeout=_SECONDS_TO_ANSWER,
            )
        except subprocess.TimeoutExpired:
            raise SetupError(f"The host did not answer in {_SECONDS_TO_ANSWER} seconds.") from None
        except OSError as error:
            raise SetupError(f"{launcher} cannot be started: {error.strerror}.") from None
