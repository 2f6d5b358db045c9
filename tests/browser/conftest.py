import os

import pytest

from support.browser import Browser
from support.web import serve_web

os.environ["SE_OFFLINE"] = "true"


@pytest.fixture(scope="session")
def web():
    with serve_web() as served:
        yield served


# When tests run side by side, those of one browser stay together, so that it starts once.
@pytest.fixture(
    scope="session",
    params=[
        pytest.param(family, marks=pytest.mark.xdist_group(family))
        for family in ("chromium", "firefox")
    ],
)
def running_browser(request, tmp_path_factory, web):
    browser = Browser(request.param, tmp_path_factory.mktemp(request.param), web)
    browser.start()
    yield browser
    browser.quit()


@pytest.fixture
def browser(running_browser):
    running_browser.reset()
    return running_browser
