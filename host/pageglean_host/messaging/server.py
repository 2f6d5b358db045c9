"""Answer each request in turn, whatever goes wrong with any of them."""

import contextlib
from functools import partial
from typing import IO, Any

import msgspec

from pageglean_host.messaging.handlers import HANDLER_MODULES, PROTOCOL, Session, handler_of
from pageglean_host.store.holders import as_holder
from pageglean_host.system.errors import HostError, explain
from pageglean_host.system.framing import read_messages, write_message
from pageglean_host.system.log import log_fault


def serve(requests: IO[bytes], replies: IO[bytes]) -> None:
    """Returns when the browser closes either stream."""
    # Windows reports a closed pipe as an invalid argument. `_reply` lets no other OSError through.
    with as_holder(), contextlib.closing(Session()) as session, contextlib.suppress(OSError):
        for message in read_messages(requests):
            request_id = None if isinstance(message, HostError) else message.get("id")
            head = {"protocol": PROTOCOL, "id": request_id if type(request_id) is int else None}
            session.tell_early = partial(_tell_early, replies, head)
            write_message(replies, head | _reply(session, message))


def _tell_early(replies: IO[bytes], head: dict[str, int | None], part: object) -> None:
    # The visit is stored even if the browser has gone.
    with contextlib.suppress(OSError):
        write_message(replies, head | {"early": part})


def _reply(session: Session, message: dict[str, Any] | HostError) -> dict[str, object]:
    try:
        if isinstance(message, HostError):
            raise message
        return {"result": _answer(session, message)}
    except Exception as error:
        failure = explain(error)
        if failure is None:
            log_fault("request", error)
            failure = HostError("internal_error", f"The host failed: {type(error).__name__}.")
        return {"error": {"code": failure.code, "message": str(failure)}}


def _answer(session: Session, message: dict[str, Any]) -> object:
    name = message.get("type")
    if not isinstance(name, str) or type(message.get("id")) is not int:
        raise HostError("malformed_message", "A request needs a whole-number id and a type.")
    # Any release can be greeted, so that the two sides can learn which is the older.
    if name != "hello" and message.get("protocol") != PROTOCOL:
        raise HostError("unsupported_version", f"This host speaks protocol {PROTOCOL}.")
    if name not in HANDLER_MODULES:
        raise HostError("unknown_request", "This host does not know that request.")
    handler = handler_of(name)
    try:
        request = msgspec.convert(message, handler.__annotations__["request"])
    except msgspec.ValidationError as error:
        raise HostError("invalid_request", str(error)) from None
    return session.store.run_repairing(
        lambda _: handler(session, request), tell=lambda _: session.upkeep.hurry()
    )
