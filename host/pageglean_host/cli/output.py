"""Printing for programs and for people. A page's text never acts on the terminal."""

import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from datetime import datetime
from functools import partial
from typing import TypeVar

import click

Item = TypeVar("Item")

# Control characters, and the marks that reverse the direction of what follows.
_UNSAFE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_PIPE_WIDTH = 160

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON Lines.")


def print_json(line: object) -> None:
    text = json.dumps(line, ensure_ascii=False, allow_nan=False)
    print(_UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", text), flush=True)


def harmless(text: str) -> str:
    return _UNSAFE.sub(" ", text)


def say(text: str = "", *, bold: bool = False, dim: bool = False) -> None:
    click.secho(harmless(text), bold=bold or None, dim=dim or None)


def warn(text: str) -> None:
    print(harmless(text), file=sys.stderr)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def day(time: int) -> str:
    return datetime.fromtimestamp(time / 1000).date().isoformat()


def print_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading in headings:
        table.add_column(Text(harmless(heading)), overflow="fold")
    for row in rows:
        table.add_row(*(Text(harmless(cell)) for cell in row))
    Console(width=None if sys.stdout.isatty() else _PIPE_WIDTH).print(table)


def working(activity: str) -> AbstractContextManager[object]:
    """Show a spinner on standard error, if that is a terminal, for work that has no steps."""
    if not sys.stderr.isatty():
        return nullcontext()
    from rich.console import Console

    return Console(stderr=True).status(activity)


def with_progress(items: Iterable[Item], activity: str, total: int | None = None) -> Iterator[Item]:
    """Show a progress bar on standard error, if that is a terminal."""
    if not sys.stderr.isatty():
        yield from items
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    columns = (activity, BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    console = Console(stderr=True)
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as progress:
        yield from progress.track(items, total=total)


@contextmanager
def share_done(activity: str) -> Iterator[Callable[..., None]]:
    """A bar on standard error, if that is a terminal. Call it with a `completed` from 0 to 1, or a
    `note` to stand beside it."""
    if not sys.stderr.isatty():
        yield lambda **_: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

    columns = (
        activity,
        BarColumn(),
        TaskProgressColumn(),
        "{task.fields[note]}",
        TimeRemainingColumn(),
    )
    console = Console(stderr=True)
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as progress:
        yield partial(progress.update, progress.add_task(activity, total=1, note=""))
