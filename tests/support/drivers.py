"""Start Chromium or Firefox with the extension, able to reach nothing but the test's proxy."""

import json
import os
import shutil

import pytest
from selenium import webdriver

from pageglean_host.browsers.extension import extension_id

_FIREFOX_UUID = "7b1d3c52-0c57-4b52-9d0a-3f6f1f0d5e11"
_CHROMIUM_FLAGS = (
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-features=HttpsUpgrades",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--proxy-bypass-list=<-loopback>",
    "--window-size=1280,900",
    # Without a screen it would report that there is no mouse.
    "--blink-settings=primaryHoverType=2,availableHoverTypes=2",
)
_FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 1,
    "network.proxy.http": "127.0.0.1",
    "network.proxy.ssl": "127.0.0.1",
    "network.proxy.allow_hijacking_localhost": True,
    "network.proxy.failover_direct": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.security.https_first": False,
    "termsofuse.bypassNotification": True,
}


def find_program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    if found is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not installed")
    return found


def extension_origin(family):
    if family == "firefox":
        return f"moz-extension://{_FIREFOX_UUID}"
    return f"chrome-extension://{extension_id(family)}"


def start_chromium(profile, extension, proxy_port, environment):
    options = webdriver.ChromeOptions()
    options.binary_location = find_program("chromium", "chromium-browser")
    for flag in _CHROMIUM_FLAGS:
        options.add_argument(flag)
    options.add_argument(f"--user-data-dir={profile}")
    options.add_argument(f"--load-extension={extension}")
    options.add_argument(f"--proxy-server=http://127.0.0.1:{proxy_port}")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    service = webdriver.ChromeService(find_program("chromedriver"), env=environment)
    return webdriver.Chrome(options, service)


def start_firefox(profile, extension, proxy_port, environment):
    options = webdriver.FirefoxOptions()
    options.binary_location = find_program("firefox-esr", "firefox")
    profile.mkdir(exist_ok=True)
    for argument in ("--headless", "--width=1280", "--height=900", "--profile", str(profile)):
        options.add_argument(argument)
    preferences = {
        **_FIREFOX_PREFERENCES,
        "network.proxy.http_port": proxy_port,
        "network.proxy.ssl_port": proxy_port,
        "extensions.webextensions.uuids": json.dumps({extension_id("firefox"): _FIREFOX_UUID}),
    }
    for name, value in preferences.items():
        options.set_preference(name, value)
    service = webdriver.FirefoxService(
        find_program("geckodriver"), service_args=["--allow-system-access"], env=environment
    )
    driver = webdriver.Firefox(options, service)
    driver.install_addon(str(extension), temporary=True)
    return driver
