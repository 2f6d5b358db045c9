"""The store, as a command uses it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import click

from pageglean_host.cli.output import warn
from pageglean_host.errors import explain
from pageglean_host.store.access import StoreAccess
from pageglean_host.store.pages import find_page


@contextmanager
def using_store() -> Iterator[sqlite3.Connection]:
    with closing(StoreAccess()) as store:
        try:
            yield store.connection()
        except Exception as error:
            failure = explain(error)
            if failure is None or failure.code != "store_damaged":
                raise
            advice = "Run `pageglean rebuild`, then this command again."
            raise click.ClickException(f"{store.recover()} {advice}") from None


def page_named(db: sqlite3.Connection, name: str) -> int | None:
    """The page with this address, or imported from this file. Warns if there is none."""
    page_id = find_page(db, name)
    if page_id is None and "://" not in name:
        page_id = find_page(db, Path(name).resolve().as_uri())
    if page_id is None:
        warn(f"{name}: not in your history")
    return page_id
