"""Secrets in pages that are stored already."""

from msgspec import Struct

from pageglean_host.history.stored_secrets import PageWithSecrets, mask_pages, pages_with_secrets
from pageglean_host.messaging.handlers import Id, Session
from pageglean_host.store.erasure import erase, erasure_pending
from pageglean_host.store.pages import page_ids_after

_PAGES_AT_A_TIME = 30


class FindSecrets(Struct):
    after: Id = 0


class FoundSecrets(Struct):
    pages: list[PageWithSecrets]
    checked: int
    after: int
    """What to ask with next, or 0 at the end."""


def find_secrets(session: Session, request: FindSecrets) -> FoundSecrets:
    page_ids = page_ids_after(session.db, request.after, _PAGES_AT_A_TIME)
    after = page_ids[-1] if len(page_ids) == _PAGES_AT_A_TIME else 0
    return FoundSecrets(pages_with_secrets(session.db, page_ids), len(page_ids), after)


class MaskSecrets(Struct):
    page_ids: list[Id]


def mask_secrets(session: Session, request: MaskSecrets) -> int:
    count = mask_pages(session.db, request.page_ids)
    erase(session.db)
    if count or erasure_pending(session.db):
        session.upkeep.note_change()
    return count
