"""Mask what a page once said, where it outlives the page's snapshot. What the user typed stays."""

from collections.abc import Callable

from apsw import Connection

from pageglean_host.attributes import earlier_values, kept_pairs, pair_edits
from pageglean_host.attributes.earlier_values import Opening
from pageglean_host.store import pages

Mask = Callable[[str, str], str]
"""Given an attribute, or the empty string, and a value: the value without its secrets."""


def past_values(db: Connection, page_id: int) -> list[tuple[str, str]]:
    """Every text that `mask_past` would ask about, each with its attribute."""
    opening = earlier_values.opening_of(db, page_id) or Opening("", [])
    stated = [
        *(seen[:3] for seen in earlier_values.seen_values(db, page_id)),
        *(kept[:3] for kept in kept_pairs.kept_pairs(db, page_id)),
        *(value[:3] for value in opening.values),
        *(correction[:3] for correction in pair_edits.corrections(db, page_id)),
        *((p.subject, p.attribute, p.value) for p in pair_edits.hidden_pairs(db, page_id)),
    ]
    texts = [text for s, a, value in stated for text in (("", s), ("", a), (a, value))]
    return [text for text in dict.fromkeys(texts) if text[1]]


def mask_past(db: Connection, page_id: int, mask: Mask) -> None:
    """Call inside a transaction."""

    def masked(subject: str, attribute: str, value: str) -> tuple[str, str, str]:
        return mask("", subject), mask("", attribute), mask(attribute, value)

    seen = earlier_values.seen_values(db, page_id)
    earlier_values.replace_earlier_values(
        db, page_id, [earlier_values.Seen(*masked(*each[:3]), *each[3:]) for each in seen]
    )
    kept = kept_pairs.kept_pairs(db, page_id)
    kept_pairs.drop_kept_pairs(db, page_id, {each.attribute for each in kept})
    kept_pairs.add_kept_pairs(db, page_id, [(*masked(*each[:3]), *each[3:]) for each in kept])
    if opening := earlier_values.opening_of(db, page_id):
        values = [(*masked(*each[:3]), each[3]) for each in opening.values]
        seen_at = pages.snapshot_time(db, page_id) or 0
        earlier_values.set_opening(db, page_id, seen_at, Opening(opening.heading, values))

    corrections, hidden = pair_edits.corrections(db, page_id), pair_edits.hidden_pairs(db, page_id)
    pair_edits.drop_edits_of_found_pairs(db, page_id)
    # Those for every subject come first, as they would replace the others.
    for each in sorted(corrections, key=lambda each: each[0] != pair_edits.EVERY_SUBJECT):
        subject, attribute, original = masked(*each[:3])
        pair_edits.correct_value(db, page_id, attribute, original, each[3], subject)
    for pair in hidden:
        stated = masked(pair.subject, pair.attribute, pair.value)
        pair_edits.hide_pair(db, page_id, *stated, hidden=True)
