"""Put the real browsers on a PATH, behind scripts that keep them to loopback."""

import os

from support.drivers import find_program

_PROGRAMS = {"chromium": ("chromium", "chromium-browser"), "firefox": ("firefox-esr", "firefox")}
_CHROMIUM = """#!/bin/sh
exec '{program}' --disable-gpu --disable-quic --disable-background-networking --disable-sync \\
    --disable-component-update --no-proxy-server {flags} \\
    '--host-resolver-rules=MAP *.localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1' "$@"
"""
_FIREFOX = """#!/bin/sh
for argument; do
    [ "$previous" = --profile ] && cat >> "$argument/user.js" <<END
user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("network.trr.mode", 5);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
END
    previous=$argument
done
exec '{program}' {flags} "$@"
"""


def path_with_offline(browser, folder, flags=""):
    program = find_program(*_PROGRAMS[browser])
    script = folder / "offline" / browser
    script.parent.mkdir(exist_ok=True)
    script.write_text(
        (_CHROMIUM if browser == "chromium" else _FIREFOX).format(program=program, flags=flags)
    )
    script.chmod(0o755)
    return f"{script.parent}{os.pathsep}{os.environ['PATH']}"
