"""Tell several subjects apart where no table does: by the attributes that recur for each."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from pageglean.attributes.finding.page import Page
from pageglean.attributes.readings import LONGEST_SUBJECT, Reading
from pageglean.page.blocks_tree import Bools

Groups = dict[int, list[Reading]]
"""By the line that would name the group."""

_SHARED = 0.7
_LINES_SEARCHED = 6
_LONGEST_NAME = 60


def name_subjects(page: Page, readings: Sequence[Reading], is_free: Bools) -> dict[str, int]:
    """Give a subject to each group of readings that has the attributes of another group.

    Returns the line that shows each subject's name.
    """
    lines: dict[str, int] = {}
    for grouping in (_under_headings, _in_cycles):
        unnamed = [reading for reading in readings if not reading.subject]
        lines |= _name_alike(page, grouping(page, unnamed, is_free))
    return lines


def _under_headings(page: Page, readings: Sequence[Reading], is_free: Bools) -> Groups:
    lines = np.where(page.own["in heading"] & is_free, page.blocks.line, -1)
    last_heading = np.maximum.accumulate(lines)
    groups: Groups = defaultdict(list)
    for reading in readings:
        groups[last_heading.item(reading.label[0])].append(reading)
    groups.pop(-1, None)
    return groups


def _in_cycles(page: Page, readings: Sequence[Reading], is_free: Bools) -> Groups:
    """A group ends where an attribute comes round again, and has a short free line above it."""
    cycles: list[dict[str, Reading]] = [{}]
    for reading in readings:
        if reading.key in cycles[-1]:
            cycles.append({})
        cycles[-1][reading.key] = reading
    groups: Groups = {}
    for cycle in cycles if len(cycles) > 1 else ():
        members = list(cycle.values())
        if (line := _name_above(page, members[0].label[0], is_free)) is not None:
            groups[line] = members
    return groups


def _name_above(page: Page, block: int, is_free: Bools) -> int | None:
    below = page.blocks.line.item(block)
    for line in range(below - 1, max(below - 1 - _LINES_SEARCHED, -1), -1):
        first, stop = page.blocks.line_starts[line : line + 2].tolist()
        if not is_free[first:stop].all():
            break
        is_short = page.size_before[stop] - page.size_before[first] <= _LONGEST_NAME
        if is_short and page.own["repeats"][first] <= 2 and page.own["letters"][first]:
            return line
    return None


def _name_alike(page: Page, groups: Groups) -> dict[str, int]:
    blocks, lines = page.blocks, {}
    keys = {line: {reading.key for reading in group} for line, group in groups.items()}
    in_groups = Counter(key for group in keys.values() for key in group)
    values = {(r.key, page.text_number.item(r.value[0])) for g in groups.values() for r in g}
    # A summary that repeats the details below it has the same values, and is the same subject.
    distinct_values = Counter(key for key, _ in values)
    for line, group in groups.items():
        shared = [key for key in keys[line] if in_groups[key] > 1]
        differing = sum(distinct_values[key] > 1 for key in shared)
        if len(shared) >= max(2, _SHARED * len(keys[line])) and 2 * differing > len(shared):
            name = blocks.shown(*blocks.extent(*blocks.line_starts[line : line + 2]))
            for reading in group:
                reading.subject = name[:LONGEST_SUBJECT]
            lines[name[:LONGEST_SUBJECT]] = line
    return lines
