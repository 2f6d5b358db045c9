"""A request named `x` is answered by the function `x(session, request)` of its module.

These functions' annotations define the protocol: a message is checked against them, and the
extension's types are generated from them. Modules load on first use, so that the greeting does
not wait for numpy.
"""

from collections.abc import Callable
from importlib import import_module
from typing import Annotated, Any

from apsw import Connection
from msgspec import Meta, Struct

from pageglean_host.repair.access import StoreAccess
from pageglean_host.upkeep.scheduler import Scheduler

PROTOCOL = 1

_REQUESTS = {
    "settings": "hello admit settings change_settings limit_effect set_site_rule dismiss_notice",
    "recording": "record withhold import_history",
    "files": "export_part upload_part import_part",
    "secrets": "find_secrets mask_secrets",
    "pages": "page stored_page",
    "search": "search find",
    "pair_edits": "hide_attribute hide_pair correct_value add_pair remove_pair",
    "topics": (
        "similar topics topic topic_trail topic_overlap topics_state timeline"
        " rename_topic merge_topics hide_topic move_page undo_topic_edit"
    ),
    "comparison": "compare export_table elsewhere comparable_pages conditions",
    "forgetting": "forget browser_visits browser_deleted",
}
HANDLER_MODULES = {name: module for module, names in _REQUESTS.items() for name in names.split()}

Id = Annotated[int, Meta(ge=0, le=2**53)]
Count = Annotated[int, Meta(ge=1, le=100_000)]
Offset = Annotated[int, Meta(ge=0, le=10_000_000)]
Profile = Annotated[str, Meta(min_length=1, max_length=100)]
Text = Annotated[str, Meta(pattern=r"\S", max_length=10_000)]


class Empty(Struct):
    pass


class Session:
    """What lasts from one request to the next."""

    def __init__(self) -> None:
        self.store = StoreAccess()
        self.upkeep = Scheduler()
        self.tell_early: Callable[[object], None] = lambda _: None
        """Sends a part of the answer to the request in hand, ahead of its reply."""

    @property
    def db(self) -> Connection:
        return self.store.connection()

    def close(self) -> None:
        self.upkeep.stop()
        self.store.close()


def handler_of(name: str) -> Callable[[Session, Any], object]:
    module = import_module(f"{__name__}.{HANDLER_MODULES[name]}")
    handler: Callable[[Session, Any], object] = getattr(module, name)
    return handler
