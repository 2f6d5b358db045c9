"""`pageglean groups`"""

import sqlite3
from collections.abc import Iterator

import click

from pageglean_host.cli.output import counted, day, json_option, print_json, say
from pageglean_host.cli.store import using_store
from pageglean_host.store.database import reading
from pageglean_host.topics.listing import Topic, list_topics, topic_pages
from pageglean_host.upkeep.chores import bring_topics_up_to_date

_ALL = 1_000_000_000
_PAGES_SHOWN = 3


@click.command("groups")
@json_option
def command(as_json: bool) -> None:
    """Show your history by theme and topic, regrouping first if it has changed.

    Example: pageglean groups --json > topics.jsonl
    """
    with using_store() as db:
        bring_topics_up_to_date(db)
        with reading(db):
            topics = list(_both_levels(db))
            for topic in topics:
                (_print_line if as_json else _show)(db, topic)
    if not topics and not as_json:
        say("No topics yet. They appear once a few pages share a subject.")


def _both_levels(db: sqlite3.Connection) -> Iterator[Topic]:
    for theme in list_topics(db, None, 0, _ALL):
        yield theme
        yield from list_topics(db, theme.id, 0, _ALL)


def _print_line(db: sqlite3.Connection, topic: Topic) -> None:
    pages = [
        {"url": page.url, "title": page.title, "membership": page.membership}
        for page in topic_pages(db, topic.id, 0, _ALL)
    ]
    print_json({"id": topic.id, "parent": topic.parent, "label": topic.label, "pages": pages})


def _show(db: sqlite3.Connection, topic: Topic) -> None:
    indent = "" if topic.parent is None else "  "
    dates = f"{day(topic.first_seen)} to {day(topic.last_seen)}"
    say(
        f"{indent}{topic.label}  (id {topic.id}, {counted(topic.size, 'page')}, {dates})", bold=True
    )
    if not topic.children:
        for page in topic_pages(db, topic.id, 0, _PAGES_SHOWN):
            say(f"{indent}  {page.title or page.url}")
