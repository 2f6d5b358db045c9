"""Carry groups' ids, and the user's edits, from one regrouping to the next."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set

# A group's pages and their memberships.
Members = dict[int, float]
MOST_GROUPS_A_PAGE = 3
# An id passes to a group that has this share of the old one, or is this much made of it.
_LEAST_OVERLAP = 0.3
# A page that belongs to an edited group this much is at home in no other.
_FIRM = 0.5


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
    edited: Mapping[int, int],
    new_ids: Iterator[int],
    takes_old_pages: bool = False,
) -> dict[int, Members]:
    """The groups `found` on one level, under the ids of the `earlier` groups they continue.

    `edited` gives the newest page that was stored when each group was edited. Such a group keeps
    its pages. From every group that is mostly made of them it takes the newer pages, or all.
    """
    groups = {key: dict(members) for key, members in earlier.items() if key in edited}
    held = {
        page: key for page, key in strongest_groups(groups).items() if groups[key][page] >= _FIRM
    }
    was_in = strongest_groups(earlier) | held
    now_in = strongest_groups(dict(enumerate(found)))
    rests = []
    for group, members in enumerate(found):
        own = [page for page in members if now_in[page] == group]
        origins = Counter(was_in[page] for page in own if page in was_in)
        owner = max(origins, key=origins.__getitem__, default=0)
        # Pages that have come since say nothing either way.
        known = sum(page in was_in or page <= edited.get(owner, 0) for page in own)
        if owner not in groups or 2 * origins[owner] <= known:
            rests.append({p: members[p] for p in members if p not in held or now_in[p] != group})
            continue
        taken = groups[owner]
        for page, membership in members.items():
            is_free = page not in held and page not in earlier[owner]
            if is_free and (takes_old_pages or page > edited[owner]):
                taken[page] = min(1.0, taken.get(page, 0) + membership)
        rests.append(
            {page: members[page] for page in own if page not in taken and page not in held}
        )
    unedited = {page: key for page, key in was_in.items() if key not in groups}
    ids = _continued(rests, unedited)
    return groups | {ids.get(at) or next(new_ids): rest for at, rest in enumerate(rests) if rest}


def _continued(found: Sequence[Members], was_in: Mapping[int, int]) -> dict[int, int]:
    """For some of the groups, by place, the earlier one that each overlaps most."""
    now_in = strongest_groups(dict(enumerate(found)))
    overlaps = Counter((now_in[page], old) for page, old in was_in.items() if page in now_in)
    old_sizes = Counter(was_in.values())
    known_sizes = Counter(group for page, group in now_in.items() if page in was_in)
    ids: dict[int, int] = {}
    used: set[int] = set()
    for (group, old), shared in sorted(overlaps.items(), key=lambda item: (-item[1], item[0])):
        continues = shared >= _LEAST_OVERLAP * min(old_sizes[old], known_sizes[group])
        if continues and group not in ids and old not in used:
            ids[group] = old
            used.add(old)
    return ids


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
