"""`pageglean groups`"""

from collections.abc import Iterator

import click
from apsw import Connection

from pageglean_host.cli.output import counted, day, json_option, print_json, say, working
from pageglean_host.cli.store import using_store
from pageglean_host.history.rereading import bring_topics_up_to_date
from pageglean_host.store.database import reading
from pageglean_host.topics.listing import Topic, TopicPage, list_topics, topic_pages

_ALL = 1_000_000_000
_PAGES_SHOWN = 3


@click.command("groups")
@click.option(
    "--method",
    type=click.Choice(["full", "fcm"]),
    default="full",
    show_default=True,
    help="fcm is the paper's method as published, on your latest 500 pages. It stores nothing.",
)
@json_option
def command(method: str, as_json: bool) -> None:
    """Show your history by theme and topic, regrouping first if it has changed.

    Example: pageglean groups --json > topics.jsonl
    """
    with using_store() as db:
        count = (_show_stored if method == "full" else _show_published)(db, as_json)
    if not count and not as_json:
        say("No topics yet. They appear once a few pages share a subject.")


def _show_stored(db: Connection, as_json: bool) -> int:
    with working("Grouping"):
        bring_topics_up_to_date(db)
    with reading(db):
        topics = list(_both_levels(db))
        for topic in topics:
            if as_json:
                _print_line(topic.id, topic.parent, topic.label, topic_pages(db, topic.id, 0, _ALL))
                continue
            dates = f"{day(topic.first_seen)} to {day(topic.last_seen)}"
            _show(
                f"{topic.label}  (id {topic.id}, {counted(topic.size, 'page')}, {dates})",
                [] if topic.children else topic_pages(db, topic.id, 0, _PAGES_SHOWN),
                "" if topic.parent is None else "  ",
            )
    return len(topics)


def _show_published(db: Connection, as_json: bool) -> int:
    # This brings in scipy, which an unchanged history does not otherwise need.
    from pageglean_host.topics.paper_groups import published_topics

    with reading(db):
        clusters = list(published_topics(db))
    for number, (label, pages) in enumerate(clusters, 1):
        if as_json:
            _print_line(number, None, label, pages)
        else:
            _show(f"{label}  ({counted(len(pages), 'page')})", pages[:_PAGES_SHOWN])
    return len(clusters)


def _both_levels(db: Connection) -> Iterator[Topic]:
    for theme in list_topics(db, None, 0, _ALL):
        yield theme
        yield from list_topics(db, theme.id, 0, _ALL)


def _print_line(topic_id: int, parent: int | None, label: str, pages: list[TopicPage]) -> None:
    entries = [{"url": p.url, "title": p.title, "membership": p.membership} for p in pages]
    print_json({"id": topic_id, "parent": parent, "label": label, "pages": entries})


def _show(heading: str, pages: list[TopicPage], indent: str = "") -> None:
    say(indent + heading, bold=True)
    for page in pages:
        say(f"{indent}  {page.title or page.url}")
