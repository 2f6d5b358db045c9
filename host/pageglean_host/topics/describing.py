"""Give planned groups their labels, dates and summaries."""

from collections.abc import Mapping, Set

import msgspec
from apsw import Connection

from pageglean.topics.weights import Vector
from pageglean_host.store.pages import last_seen_of
from pageglean_host.topics import groups
from pageglean_host.topics.groups import Group
from pageglean_host.topics.labelling import label_of
from pageglean_host.topics.listing import Summary, summarise
from pageglean_host.topics.plan import PlannedTopic, StoredTopics
from pageglean_host.topics.settings import DESCRIBING


def describe(
    db: Connection, planned: list[PlannedTopic], vectors: Mapping[int, Vector], stored: StoredTopics
) -> None:
    """Fill in labels, dates and summaries. `vectors` is in the order that breaks ties."""
    position = {page_id: place for place, page_id in enumerate(vectors)}
    last_seen = last_seen_of(db, {page_id for topic in planned for page_id in topic.members})
    standing = stored.partial | {
        t.id for t in planned if stored.partial and _keeps_label(t, stored)
    }
    relabelled = stored.rows.keys() - standing
    taken = {
        parent: groups.labels_within(db, parent, relabelled)
        for parent in {topic.row.parent for topic in planned}
    }
    for topic in planned:
        if topic.row.name:
            taken[topic.row.parent].add(topic.row.name.casefold())
    for topic in planned:
        row, members = topic.row, topic.members
        if topic.id not in standing:
            ordered = sorted(members, key=lambda page: (-members[page], position.get(page, 0)))
            row.label = label_of(db, row, ordered, taken[row.parent], vectors)
            taken[row.parent].add(row.label.casefold())
        latest = max((last_seen.get(page_id, 0) for page_id in members), default=0)
        if topic.id not in stored.partial:
            row.last_seen, row.summary = latest, _summary(db, row, members.keys())
            continue
        row.last_seen = max(row.last_seen, latest)
        if _has_outgrown_summary(row):
            others = groups.read_members(db, topic.id).keys() - vectors.keys()
            row.summary = _summary(db, row, others | members.keys())


def _keeps_label(topic: PlannedTopic, stored: StoredTopics) -> bool:
    """Between full passes. A page that leaves may be the one that the label came from."""
    before = stored.topics.get(topic.id, {}).keys()
    is_much_larger = len(topic.members) > DESCRIBING.most_growth_under_label * len(before)
    if is_much_larger or not before <= topic.members.keys():
        return False
    return bool(topic.row.label) and topic.row.parent == stored.rows[topic.id].parent


def _summary(db: Connection, row: Group, page_ids: Set[int]) -> str | None:
    if len(page_ids) <= DESCRIBING.largest_summed_on_demand:
        return None
    leaves_out = not row.hidden and groups.has_hidden_groups(db)
    shown = page_ids - (groups.hidden_among(db, page_ids) if leaves_out else set())
    return msgspec.json.encode(summarise(db, shown)).decode()


def _has_outgrown_summary(row: Group) -> bool:
    if row.summary is None:
        return True
    summary = msgspec.json.decode(row.summary, type=Summary)
    span = summary.last_seen - summary.first_seen
    return row.last_seen - summary.last_seen > DESCRIBING.most_drift_of_summary * span
