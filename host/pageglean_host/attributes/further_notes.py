"""What an export holds of a page's pairs beyond the lists of its first format."""

from apsw import Connection
from msgspec import Struct

from pageglean_host.attributes import earlier_values, pair_edits, pairs
from pageglean_host.attributes.earlier_values import Opening, Seen
from pageglean_host.attributes.pair_edits import EVERY_SUBJECT, HiddenPair
from pageglean_host.store import pages
from pageglean_host.system.clock import Time


class FurtherNotes(Struct, omit_defaults=True):
    corrections: list[tuple[str, str, str, str]] = []
    """For one subject each."""
    hidden_pairs: list[HiddenPair] = []
    uncompared_values: list[tuple[str, str, str, Time]] = []
    opening: Opening | None = None
    unopened: list[int] = []


def further_notes(db: Connection, page_id: int) -> FurtherNotes:
    return FurtherNotes(
        [row for row in pair_edits.corrections(db, page_id) if row[0] != EVERY_SUBJECT],
        pair_edits.hidden_pairs(db, page_id),
        [seen[:4] for seen in earlier_values.seen_values(db, page_id) if not seen.is_comparable],
        earlier_values.opening_of(db, page_id),
        pairs.unopened_positions(db, page_id),
    )


def restore_further_notes(db: Connection, page_id: int, notes: FurtherNotes, taken_at: int) -> None:
    """Call after the page's other lists are restored. `taken_at` is the exported snapshot's."""
    for subject, attribute, original, value in notes.corrections:
        pair_edits.correct_value(db, page_id, attribute, original, value, subject)
    for pair in notes.hidden_pairs:
        pair_edits.hide_pair(db, page_id, pair.subject, pair.attribute, pair.value, hidden=True)
    uncompared = [Seen(*seen, is_comparable=False) for seen in notes.uncompared_values]
    earlier_values.add_earlier_values(db, page_id, uncompared)
    if pages.snapshot_time(db, page_id) != taken_at:
        return
    pairs.mark_unopened(db, page_id, notes.unopened)
    if notes.opening:
        earlier_values.set_opening(db, page_id, taken_at, notes.opening)
