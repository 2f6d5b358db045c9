"""Turn what the finder found into stretches of text, with a subject where a page has several."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import itemgetter
from statistics import fmean

from pageglean.attributes.finding.found import Found, Side
from pageglean.attributes.finding.page import Page
from pageglean.attributes.ontology.records import cell_text
from pageglean.attributes.ontology.structure import Entry, Layout, entries
from pageglean.attributes.words import key_of
from pageglean.page.blocks_hints import Hint
from pageglean.page.blocks_separators import Kind

Extent = tuple[int, int]

_WITHIN_LABEL = (Kind.ELEMENT | Kind.DASH | Kind.GAP).value
_ENDS_LABEL = (Kind.COLON | Kind.LINE | Kind.CLOSING).value
_MOST_LABEL_BLOCKS = 3
_LONGEST_JOINED_LABEL = 50
_MOST_WORDS_BEFORE = 4
# A longer table is a listing, which is no description of any one thing.
_MOST_SUBJECTS = 50
LONGEST_SUBJECT = 150
_LONGEST_VALUE = 5000
# A label is dropped if the same label elsewhere on the page has this much more confidence.
_FAR_WEAKER = 0.25
# The confidence that a long column needs, and a label in an unlikely place.
_SURE = 0.7
_LONG_COLUMN = 3
_OPTION = (Hint.FORM_LABEL | Hint.CONTROL).value
_CODE = (Hint.CODE | Hint.PREFORMATTED).value
_PREFORMATTED = Hint.PREFORMATTED.value


@dataclass(slots=True)
class Reading:
    """A label and its value, each as its first block and the block after its last."""

    label: Extent
    value: Extent
    confidence: float
    key: str
    subject: str = ""


def read_found(page: Page, found: Sequence[Found]) -> list[Reading]:
    """In the order of the values on the page."""
    compared = _rows_of_comparisons(page)
    found = _without_weak_ones(page, _one_way_through_each_table(page, found))
    readings: list[Reading] = []
    starts = _starts_of_labels(page, found)
    for one, first, next_first in zip(found, starts, [*starts[1:], len(page.index)], strict=False):
        one, label = one._replace(stop=min(one.stop, next_first)), (first, one.label + 1)
        key = key_of(" ".join(page.blocks.texts[first : one.label + 1]))
        for value, subject in _values(page, one, compared.get(one.label)):
            if _can_be_a_value(page, value):
                readings.append(
                    Reading(label, value, one.confidence, key, subject[:LONGEST_SUBJECT])
                )
    readings.sort(key=lambda reading: reading.value)
    return readings


def _without_weak_ones(page: Page, found: Sequence[Found]) -> list[Found]:
    """A mistake costs more when it contradicts a surer pair."""
    best: dict[str, float] = defaultdict(float)
    for one in found:
        best[page.keys[one.label]] = max(best[page.keys[one.label]], one.confidence)
    return [
        one
        for one in found
        if one.confidence >= best[page.keys[one.label]] - _FAR_WEAKER
        and not _is_out_of_step(page, one)
    ]


def _is_out_of_step(page: Page, found: Found) -> bool:
    """The end of one row, read as the label of the next row's start, as in a timeline."""
    own, label = page.own, found.label
    ends_a_row = own["before wide space"][label] and own["after line"][label]
    is_across = found.side is Side.AFTER and ends_a_row and own["place in line"][label] > 0
    is_across = is_across and not own["after colon"][label]
    if is_across and own["after wide space"][found.first] and own["date"][found.first]:
        return True
    return found.confidence <= _SURE and (is_across or _goes_from_definition_to_term(page, found))


def _goes_from_definition_to_term(page: Page, found: Found) -> bool:
    """Some pages do swap `dt` and `dd`, but more often this is a list read out of step."""
    is_across = found.side is Side.AFTER and not page.own["in definition"][found.first]
    return is_across and page.own["in definition"][found.label] and page.own["in term"][found.first]


def _one_way_through_each_table(page: Page, found: Sequence[Found]) -> Sequence[Found]:
    """A cell is the value of its column's head or of its row's, so the surer side wins."""
    heads = [one for one in found if one.side is Side.BELOW]
    if not heads:
        return found
    across = {one.label: one for one in found if one.side is Side.AFTER}
    by_table: dict[int, list[Found]] = defaultdict(list)
    for head in heads:
        by_table[page.below[head.label][0][1].first].append(head)
    beaten: set[int] = set()
    added: list[Found] = []
    columns: dict[int, list[int]] = defaultdict(list)
    for label, cells_under in page.below.items():
        columns[cells_under[0][1].first].append(label)
    for table, down in by_table.items():
        cells = [cell for head in down for both in page.below[head.label] for cell in both]
        rivals = [across[last] for last in {cell.stop - 1 for cell in cells} if last in across]
        if _support(page, down, "column head") > _support(page, rivals, "row head"):
            beaten.update(one.label for one in rivals)
            # A mistake here lights up whole columns.
            is_long = len(page.below[down[0].label]) >= _LONG_COLUMN
            if is_long and fmean(one.confidence for one in down) < _SURE:
                beaten.update(one.label for one in down)
            elif 2 * len(down) > len(columns[table]):
                added += _other_heads(page, down, columns[table])
        else:
            beaten.update(range(down[0].label, min(cell.first for cell in cells)))
    beaten.update(one.label for one in added)
    return sorted([one for one in found if one.label not in beaten] + added, key=itemgetter(0))


def _other_heads(page: Page, down: Sequence[Found], heads: Sequence[int]) -> list[Found]:
    """Where most heads of a table are labels, so are the rest, but for that of its subjects."""
    confidence = fmean(one.confidence for one in down)
    unsure = set(heads[1:]) - {one.label for one in down if one.confidence >= confidence}
    return [Found(h, Side.BELOW, h + 1, h + 1, confidence) for h in unsure if page.keys[h]]


def _support(page: Page, labels: Sequence[Found], role: str) -> float:
    """The finder's word and the table's structure count alike."""
    return sum(one.confidence + page.own[role].item(one.label) for one in labels)


def _starts_of_labels(page: Page, found: Sequence[Found]) -> list[int]:
    """A label may take back blocks from the value before it, but never that value's first."""
    starts, free_from = [], 0
    for one in found:
        is_after_value = one.side is Side.BEFORE
        starts.append(one.label if is_after_value else _start_of_label(page, one.label, free_from))
        free_from = one.label + (1 if one.side in (Side.BEFORE, Side.BELOW) else 2)
    return starts


def _start_of_label(page: Page, last: int, free_from: int) -> int:
    """Markup or a dash can split a label, as in `Size <small>(cm)</small>`."""
    blocks = page.blocks
    first = int(blocks.line_starts[blocks.line[last]])
    is_one_label = (
        max(free_from, last + 1 - _MOST_LABEL_BLOCKS) <= first < last
        and blocks.after[last] & _ENDS_LABEL
        and not (blocks.after[first:last] & ~_WITHIN_LABEL).any()
        and (page.looks[first:last] == page.looks[last]).all()
        and all(page.keys[first:last])
        and page.own["words"][first:last].max() <= _MOST_WORDS_BEFORE
        and page.join_depth[first + 1 : last + 1].min() >= page.depth[first : last + 1].max() - 1
        and page.size_before[last + 1] - page.size_before[first] <= _LONGEST_JOINED_LABEL
    )
    return first if is_one_label else last


def _rows_of_comparisons(page: Page) -> dict[int, Entry]:
    """The rows of tables that have a column for each subject, by the last block of the label."""
    return {
        entry.attribute.stop - 1: entry
        for table in page.tables
        if any(len(row) > 2 for row in table.rows[:3])
        for entry in entries(table, Layout.FIRST_COLUMN)
        if entry.subjects
    }


def _values(page: Page, found: Found, row: Entry | None) -> Iterator[tuple[Extent, str]]:
    blocks = page.blocks
    if found.side is Side.BELOW:
        cells = page.below[found.label][:_MOST_SUBJECTS]
        for cell, head in cells:
            yield (cell.first, cell.stop), cell_text(blocks, head) if len(cells) > 1 else ""
    elif row and found.side is Side.AFTER:
        for cell, column in list(zip(row.values, row.subjects, strict=True))[:_MOST_SUBJECTS]:
            if not cell.is_empty:
                yield (cell.first, cell.stop), cell_text(blocks, column) if column else ""
    else:
        yield (found.first, found.stop), ""


def _can_be_a_value(page: Page, value: Extent) -> bool:
    size = page.size_before[value[1]] - page.size_before[value[0]]
    return size <= _LONGEST_VALUE and not (
        _is_code_sample(page, value) or _is_a_choice(page, value)
    )


def _is_code_sample(page: Page, value: Extent) -> bool:
    """A value may hold a word set as code, but not begin with a preformatted sample."""
    hints = page.blocks.hints[value[0] : value[1]].tolist()
    is_code = len(hints) > 3 and all(bits & _CODE for bits in hints)
    return is_code or any(bits & _PREFORMATTED for bits in hints)


def _is_a_choice(page: Page, value: Extent) -> bool:
    """Several options to tick or press, as in a shop's filters."""
    first, stop = value
    is_list = page.blocks.line[stop - 1] > page.blocks.line[first]
    return bool(is_list and (page.blocks.hints[first:stop] & _OPTION).all())
