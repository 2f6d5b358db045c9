"""The little of the Windows registry that registration needs: the default values of keys."""

import sys
from contextlib import suppress
from typing import Protocol


class Registry(Protocol):
    """Keys are written in full, beginning with HKCU or HKLM."""

    def read(self, key: str) -> str | None: ...

    def write(self, key: str, value: str) -> None: ...

    def delete(self, key: str) -> None: ...


def system_registry() -> Registry | None:
    if sys.platform == "win32":
        return _WindowsRegistry()
    return None


if sys.platform == "win32":
    import winreg

    def _split(key: str) -> tuple[int, str]:
        hive, _, name = key.partition("\\")
        return {"HKCU": winreg.HKEY_CURRENT_USER, "HKLM": winreg.HKEY_LOCAL_MACHINE}[hive], name

    class _WindowsRegistry:
        def read(self, key: str) -> str | None:
            # Browsers look in the 32-bit view first.
            for view in (winreg.KEY_WOW64_32KEY, winreg.KEY_WOW64_64KEY):
                access = winreg.KEY_READ | view
                with suppress(OSError), winreg.OpenKey(*_split(key), access=access) as opened:
                    return str(winreg.QueryValueEx(opened, "")[0])
            return None

        def write(self, key: str, value: str) -> None:
            with winreg.CreateKey(*_split(key)) as opened:
                winreg.SetValueEx(opened, "", 0, winreg.REG_SZ, value)

        def delete(self, key: str) -> None:
            winreg.DeleteKey(*_split(key))
