import shutil
from contextlib import closing

import pytest

from pageglean_host.store.opening import open_store
from support.stores import fill, user_data


@pytest.fixture(scope="session")
def _history(tmp_path_factory):
    path = tmp_path_factory.mktemp("history") / "store.sqlite3"
    with closing(open_store(path)) as db:
        fill(db)
        data = user_data(db)
    assert all(data.values()), [name for name, rows in data.items() if not rows]
    return path, data


@pytest.fixture
def history(_history, home):
    """Puts a filled store in the data folder, and is that store's `user_data`."""
    path, data = _history
    home.mkdir(mode=0o700, exist_ok=True)
    shutil.copy(path, home)
    return data


@pytest.fixture
def store(home):
    return home / "store.sqlite3"
