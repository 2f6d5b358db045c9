"""Find and mask the secrets in pages that are stored already. Only the user may ask for this."""

from collections.abc import Iterable

import msgspec
from apsw import Connection

from pageglean.page.snapshot import Snapshot
from pageglean_host.attributes.learning import extract_pairs
from pageglean_host.attributes.masking import mask_past, past_values
from pageglean_host.history.derived import PageContent, derive
from pageglean_host.history.redaction import redact, redact_text
from pageglean_host.search.entries import unindex_pages
from pageglean_host.store import pages, visits
from pageglean_host.store.addresses import browser_address, without_secrets
from pageglean_host.store.database import reading, transaction
from pageglean_host.store.erasure import request_erasure


class PageWithSecrets(msgspec.Struct):
    """As it would be afterwards, so that the list shows no secret."""

    id: int
    url: str
    title: str


def pages_with_secrets(db: Connection, page_ids: Iterable[int]) -> list[PageWithSecrets]:
    found = []
    for page_id in page_ids:
        with reading(db):
            if pages.stored_among(db, [page_id]) and _has_secrets(db, page_id):
                page = pages.get_page(db, page_id)
                found.append(
                    PageWithSecrets(page_id, without_secrets(page.url), redact_text(page.title))
                )
    return found


def mask_pages(db: Connection, page_ids: Iterable[int]) -> int:
    """Returns how many had secrets. `store.erasure.erase` then removes their traces."""
    count = 0
    for page_id in page_ids:
        with transaction(db):
            if pages.stored_among(db, [page_id]) and _has_secrets(db, page_id):
                _mask(db, page_id)
                request_erasure(db)
                count += 1
    return count


def _has_secrets(db: Connection, page_id: int) -> bool:
    addresses = [pages.get_page(db, page_id).url]
    addresses += [url for _, _, url in visits.visits_of_page(db, page_id) if url]
    pairs = past_values(db, page_id)
    return (
        any(without_secrets(url) != url for url in addresses)
        or any(_masked_value(attribute, value) != value for attribute, value in pairs)
        or _masked_snapshot(db, page_id) != pages.load_snapshot(db, page_id)
    )


def _mask(db: Connection, page_id: int) -> None:
    page, snapshot = pages.get_page(db, page_id), _masked_snapshot(db, page_id)
    url = without_secrets(page.url)
    # The index of an earlier release can be cleared only by the text that it was made from.
    unindex_pages(db, [page_id])
    if url != page.url:
        pages.move_to_address(db, page_id, url)
    visits.rename_browser_addresses(db, page_id, browser_address)
    mask_past(db, page_id, _masked_value)
    extraction = extract_pairs(db, snapshot, page.site, page_id)
    derive(db, page_id, PageContent(url, page.site, snapshot, extraction))
    if (taken_at := pages.snapshot_time(db, page_id)) is not None:
        pages.save_snapshot(db, page_id, taken_at, pages.pack(snapshot))


def _masked_snapshot(db: Connection, page_id: int) -> Snapshot:
    snapshot = pages.load_snapshot(db, page_id)
    redact(snapshot)
    return snapshot


def _masked_value(attribute: str, value: str) -> str:
    return redact_text(f"{attribute}\t{value}")[len(attribute) + 1 :]
