"""The options that name a stretch of time."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., None])
_DATE_LENGTH = len("2026-03-14")


def _to_time(_context: click.Context, option: click.Parameter, text: str | None) -> int | None:
    if text is None:
        return None
    try:
        moment = datetime.fromisoformat(text)
        if option.name == "until" and len(text) <= _DATE_LENGTH:
            moment += timedelta(days=1, milliseconds=-1)
        return max(0, round(moment.timestamp() * 1000))
    except (ValueError, OverflowError, OSError):
        raise click.BadParameter("write it like 2026-03-14 or 2026-03-14T09:30") from None


def period_options(command: Command) -> Command:
    """`--since` and `--until`, as times or None."""
    since = click.option("--since", metavar="DATE", callback=_to_time, help="Seen on or after.")
    until = click.option("--until", metavar="DATE", callback=_to_time, help="Seen on or before.")
    return since(until(command))
