"""Carry groups' ids, and the user's edits, from one regrouping to the next."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set

# A group's pages and their memberships.
Members = dict[int, float]
MOST_GROUPS_A_PAGE = 3
# An id passes to a group that has this share of the old one, or is this much made of it.
_LEAST_OVERLAP = 0.3


def strongest_groups(groups: Mapping[int, Members]) -> dict[int, int]:
    """Each page's strongest group. Of equals, the first."""
    best: dict[int, tuple[float, int]] = {}
    for group, members in groups.items():
        for page, membership in members.items():
            if page not in best or membership > best[page][0]:
                best[page] = (membership, group)
    return {page: group for page, (_, group) in best.items()}


def identify(
    found: Sequence[Members],
    earlier: Mapping[int, Members],
    edited: Set[int],
    new_ids: Iterator[int],
) -> dict[int, Members]:
    """The groups `found` on one level, under the ids of the `earlier` groups they continue.

    An edited group keeps its pages, and takes in every group that is mostly made of them.
    """
    was_in = strongest_groups(dict(sorted(earlier.items(), key=lambda item: item[0] not in edited)))
    now_in = strongest_groups(dict(enumerate(found)))
    overlaps = Counter((now_in[page], old) for page, old in was_in.items() if page in now_in)
    old_sizes = Counter(was_in.values())
    known_sizes = Counter(group for page, group in now_in.items() if page in was_in)
    ids: dict[int, int] = {}
    used: set[int] = set()
    for (group, old), shared in sorted(overlaps.items(), key=lambda item: (-item[1], item[0])):
        is_absorbed = old in edited and 2 * shared > known_sizes[group]
        continues = shared >= _LEAST_OVERLAP * min(old_sizes[old], known_sizes[group])
        if group not in ids and (
            is_absorbed or (continues and old not in used and old not in edited)
        ):
            ids[group] = old
            used.add(old)
    groups: dict[int, Members] = defaultdict(dict)
    for group, members in enumerate(found):
        own = ids[group] if group in ids else next(new_ids)
        for page, membership in members.items():
            if was_in.get(page) not in edited or was_in[page] == own:
                groups[own][page] = min(1.0, groups[own].get(page, 0) + membership)
    for old in sorted(edited & earlier.keys()):
        groups[old] = earlier[old] | groups[old]
    return dict(groups)


def keep_strongest(groups: Iterable[Members], required: Iterable[Set[int]]) -> None:
    """Take each page out of all but three groups, sparing each group's `required` pages."""
    places: dict[int, list[tuple[bool, float, Members]]] = defaultdict(list)
    for members, spared in zip(groups, required, strict=True):
        for page, membership in members.items():
            places[page].append((page in spared, membership, members))
    for page, own in places.items():
        if len(own) > MOST_GROUPS_A_PAGE:
            own.sort(key=lambda place: place[:2], reverse=True)
            for *_, members in own[MOST_GROUPS_A_PAGE:]:
                del members[page]
