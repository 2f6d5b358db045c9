"""Themes, topics and the sidebar on a labelled browsing history.

    python scripts/train_fields.py DATA --folds FOLDER
    python benchmarks/history_accuracy.py DATA/history --folds FOLDER

themes     ARI of each content page's strongest top-level group against its field
topics     B-cubed F1 of its strongest specific topic against its subject
precision  of the five best similar pages that are not weak, the share with the page's subject, or
           with its field if it has no subject; front pages do not count
coverage   the share of pages with a subject that are shown at least one such page
clutter    the share of results, errors and walls that are in a group
The shipped model of fields has learned from this history. With --folds, each page is read with a
model that has not seen its site. With `--daily never-idle`, no full pass is made that could wait.
"""

import argparse
import gzip
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from itertools import groupby
from pathlib import Path
from statistics import mean
from typing import Any
from unittest.mock import patch
from zlib import crc32

import msgspec
from apsw import Connection
from sklearn.metrics import adjusted_rand_score

from generated_history import record_prose
from pageglean.page.html_reader import read_html
from pageglean.page.role import CLUTTER
from pageglean.page.sites import domain_of
from pageglean.page.snapshot import Snapshot
from pageglean.topics.fields import field_scores, load_model
from pageglean.topics.identity import Members, strongest_groups
from pageglean.topics.reading import ReadPage, read_page, read_wording
from pageglean_host.history.recording import record_title
from pageglean_host.history.rereading import bring_topics_up_to_date
from pageglean_host.store.database import transaction
from pageglean_host.store.pages import find_page
from pageglean_host.store.visits import Visit
from pageglean_host.topics import indexing
from pageglean_host.topics.listing import label_in, topic_pages
from pageglean_host.topics.plan import read_topics
from pageglean_host.topics.similar import similar_pages
from topics_accuracy import empty_store


class Row(msgspec.Struct):
    url: str
    visited_at: datetime
    html: str
    role: str
    field: str | None
    subject: str | None
    referrer: str | None = None


def reader_by_fold(folder: Path) -> Callable[..., ReadPage]:
    models = [load_model(path) for path in sorted(folder.glob("*.npz"))]

    def read(snapshot: Snapshot, site: str, *rest: Any) -> ReadPage:
        subject, vector, spellings, meaning = read_wording(snapshot, site, *rest)
        model = models[crc32(domain_of(site).encode()) % len(models)]
        return ReadPage(subject, vector, spellings, field_scores(vector, meaning, model))

    return read


def record(db: Connection, rows: Sequence[Row], titles: bool, untimed: bool) -> dict[int, Row]:
    with transaction(db):
        for row in rows:
            visit = Visit(row.url, int(1000 * row.visited_at.timestamp()), "", row.referrer or "")
            visit, snapshot = Visit(row.url, 1, "") if untimed else visit, read_html(row.html)
            if titles:
                record_title(db, visit, snapshot.title)
            else:
                record_prose(db, visit, snapshot)
    return {find_page(db, row.url) or 0: row for row in rows}


def against(level: Mapping[int, Members], truth: Mapping[int, str]) -> tuple[list[str], list[int]]:
    """A page in no group stands alone."""
    best = strongest_groups(level)
    return list(truth.values()), [best.get(page_id, -page_id) for page_id in truth]


def b_cubed(truth: list[str], found: list[int]) -> float:
    both, in_truth, in_found = (
        Counter(zip(truth, found, strict=True)),
        Counter(truth),
        Counter(found),
    )
    precision = sum(n * n / in_found[group] for (_, group), n in both.items()) / len(truth)
    recall = sum(n * n / in_truth[label] for (label, _), n in both.items()) / len(truth)
    return 2 * precision * recall / (precision + recall)


def group_figures(db: Connection, rows: Mapping[int, Row]) -> dict[str, float]:
    stored = read_topics(db)
    every, parents = stored.themes | stored.topics, {row.parent for row in stored.rows.values()}
    top = {key: own for key, own in every.items() if stored.rows[key].parent is None}
    leaves = {key: own for key, own in every.items() if key not in parents}
    fields = {key: row.field for key, row in rows.items() if row.field}
    subjects = {key: row.subject for key, row in rows.items() if row.subject}
    grouped = strongest_groups(every)
    return {
        "themes": adjusted_rand_score(*against(top, fields)),
        "topics": b_cubed(*against(leaves, subjects)),
        "clutter": mean(key in grouped for key, row in rows.items() if row.role in CLUTTER),
        "largest topic": max(map(len, stored.topics.values())),
    }


def sidebar_figures(db: Connection, rows: Mapping[int, Row]) -> dict[str, float]:
    marks, covered = [], []
    for page_id, row in rows.items():
        if row.role == "content":
            shown = [rows[page.id] for page in similar_pages(db, page_id, 5) if not page.weak]
            own = [
                other.subject == row.subject if row.subject else other.field == row.field
                for other in shown
                if other.role != "home"
            ]
            marks += own
            covered += [any(own)] if row.subject else []
    return {"precision": mean(marks), "coverage": mean(covered)}


def print_labels(db: Connection) -> None:
    rows = read_topics(db).rows
    for key, row in sorted(rows.items(), key=lambda own: (own[1].parent or own[0], own[0])):
        pages = topic_pages(db, key, 0, len(rows))
        titles = "" if row.is_theme else " | ".join(page.title[:24] for page in pages[:5])
        print(f"{'  ' * bool(row.parent)}{label_in(row)} ({len(pages)}) {titles}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("--folds", type=Path)
    parser.add_argument("--titles", action="store_true", help="store the titles alone")
    parser.add_argument("--untimed", action="store_true", help="without times and referrers")
    parser.add_argument("--daily", choices=("idle", "never-idle"), help="regroup after each day")
    parser.add_argument("--labels", action="store_true")
    given = parser.parse_args()
    with gzip.open(given.data / "pages.jsonl.gz") as lines:
        rows = [msgspec.json.decode(line, type=Row) for line in lines]
    read = reader_by_fold(given.folds) if given.folds else read_page
    with empty_store() as db, patch.object(indexing, "read_page", read):
        stored: dict[int, Row] = {}
        for _, day in groupby(rows, lambda row: given.daily and row.visited_at.date()):
            stored |= record(db, list(day), given.titles, given.untimed)
            bring_topics_up_to_date(db, is_idle=given.daily != "never-idle")
        if given.labels:
            print_labels(db)
        for name, value in (group_figures(db, stored) | sidebar_figures(db, stored)).items():
            print(f"{name:14} {round(value, 3)}")


if __name__ == "__main__":
    main()
