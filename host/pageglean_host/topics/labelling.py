"""Label stored groups from their pages, and keep them true as pages leave."""

from collections.abc import Iterable, Mapping, Sequence, Set

from apsw import Connection

from pageglean.topics.labels import choose_label, owes_words_to
from pageglean.topics.reading import ReadPage
from pageglean.topics.weights import Vector
from pageglean_host.topics import groups
from pageglean_host.topics.groups import Group
from pageglean_host.topics.keyword_index import load_pages
from pageglean_host.topics.settings import DESCRIBING


def label_of(
    db: Connection,
    group: Group,
    page_ids: Sequence[int],
    taken: Set[str],
    vectors: Mapping[int, Vector] | None = None,
) -> str:
    """A label for these pages that is not among the casefolded `taken`.

    The group's own is kept if the pages still bear it out. `vectors` have fresher rarities.
    """
    if group.field or group.name:
        return ""
    most = DESCRIBING.sampled_pages_of_theme if group.is_theme else DESCRIBING.sampled_pages
    pages = load_pages(db, page_ids[:: max(1, len(page_ids) // most)][:most])
    for page_id, page in pages.items():
        # A regrouping's vectors may be older than the store.
        if vectors and page_id in vectors and len(vectors[page_id]) == len(page.vector):
            pages[page_id] = page._replace(vector=vectors[page_id])
    return choose_label(list(pages.values()), taken, group.label, is_broad=group.is_theme)


def tidy(db: Connection, group_ids: Iterable[int]) -> None:
    """After pages have left: drop the empty groups, and describe the rest by what remains.

    The work for a group is bounded, however many pages it has.
    """
    emptied = []
    for key, group in groups.get_groups(db, group_ids).items():
        members = groups.some_members(db, key, DESCRIBING.largest_summed_on_demand)
        if not members:
            emptied.append(key)
            continue
        is_large = len(members) == DESCRIBING.largest_summed_on_demand
        group.summary, group.last_seen = None, groups.last_seen_in(db, key, is_large)
        _relabel(db, group, members)
    groups.delete_groups(db, emptied)


def follow_new_wording(db: Connection, page_id: int, old: ReadPage | None) -> None:
    """A label must not outlive the text that it came from."""
    new = load_pages(db, [page_id]).get(page_id) if old else None
    own = groups.get_groups(db, (place.group for place in groups.places_of(db, [page_id])))
    for key, group in own.items():
        has_lost_words = old and owes_words_to(group.label, old, new)
        if has_lost_words or not (group.label or group.field or group.name):
            _relabel(db, group, groups.some_members(db, key, DESCRIBING.largest_summed_on_demand))


def _relabel(db: Connection, group: Group, members: Sequence[int]) -> None:
    has_name = group.field or group.name
    taken = set() if has_name else groups.labels_within(db, group.parent, [group.id or 0])
    group.label = label_of(db, group, members, taken)
    groups.save_group(db, group)
