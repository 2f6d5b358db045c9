"""The store, as a command uses it."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import click
from apsw import Connection

from pageglean_host.cli.output import warn, with_progress, working
from pageglean_host.repair.access import StoreAccess
from pageglean_host.store.pages import find_page


@contextmanager
def using_store() -> Iterator[Connection]:
    """Damage is repaired. If it shows only once the command is under way, the command fails."""
    with closing(StoreAccess()) as store:
        try:
            store.connection()
        except Exception as error:
            _repair(store, error)
        try:
            yield store.connection()
        except Exception as error:
            _repair(store, error)
            raise click.ClickException("The store is repaired. Run the command again.") from None


def _repair(store: StoreAccess, error: Exception) -> None:
    if not store.has_met_damage(error):
        raise error
    with working("Repairing"):
        notice = store.recover()
    warn(notice)
    reread_outdated_pages(store.connection())


def reread_outdated_pages(db: Connection) -> int:
    # This loads numpy, which most commands can do without.
    from pageglean_host.history.rereading import (
        bring_topics_up_to_date,
        outdated_pages,
        reread_pages,
    )

    page_ids = outdated_pages(db)
    reread_pages(db, with_progress(page_ids, "Reading", len(page_ids)))
    with working("Grouping"):
        bring_topics_up_to_date(db)
    return len(page_ids)


def page_named(db: Connection, name: str) -> int | None:
    """The page with this address, or imported from this file. Warns if there is none."""
    page_id = find_page(db, name)
    if page_id is None and "://" not in name:
        page_id = find_page(db, Path(name).resolve().as_uri()) or find_page(db, f"https://{name}")
    if page_id is None and "://" not in name:
        from pageglean_host.files.origins import address_in_file

        page_id = find_page(db, address_in_file(Path(name)))
    if page_id is None:
        warn(f"{name}: not in your history")
    return page_id
