"""Carry the user's edits and a page's earlier values over to what another extractor finds in it."""

from collections.abc import Sequence

from apsw import Connection

from pageglean.attributes.pair import Pair
from pageglean_host.attributes import earlier_values, pair_edits
from pageglean_host.attributes.earlier_values import Opening, Seen
from pageglean_host.attributes.pairs import stored_pairs
from pageglean_host.attributes.sameness import Name, match_pairs, names_of
from pageglean_host.store import pages


def carry_over(db: Connection, page_id: int, new: Sequence[Pair]) -> None:
    """Call before `new`, which was found in the stored snapshot, replaces the stored pairs."""
    old = stored_pairs(db, page_id)
    if old and _stated(old) != _stated(new):
        carry_edits(db, page_id, old, new, is_same_text=True)
        _carry_earlier_values(db, page_id, old, new)


def _stated(pairs: Sequence[Pair]) -> list[tuple[str, str, str]]:
    return [(pair.subject, pair.attribute, pair.value) for pair in pairs]


def carry_edits(
    db: Connection, page_id: int, old: Sequence[Pair], new: Sequence[Pair], *, is_same_text: bool
) -> None:
    """No edit is deleted, since the pair that it was made to may be found again."""
    edits = pair_edits.edits_of(db, page_id)
    if not (edits.corrections or edits.hidden_pairs or edits.hidden_attributes):
        return
    matches, new_names, new_values = match_pairs(old, new), names_of(new), None
    for place, (name, pair) in enumerate(zip(names_of(old), old, strict=True)):
        match, corrected = matches.get(place), edits.correction(name, pair.value)
        if edits.hides(name, pair.value):
            if match is not None and not edits.hides(new_names[match], new[match].value):
                pair_edits.hide_pair(db, page_id, *new_names[match], new[match].value, hidden=True)
            corrected = None if match is None else corrected
        if not corrected:
            continue
        if match is None and is_same_text:
            new_values = new_values or earlier_values.values_of(new)
            values = new_values.get(name, {})
            if corrected in values:
                continue
            if len(values) == 1 and (lone := min(values.values())) not in matches.values():
                match = lone
            else:
                attribute = " ".join(filter(None, name))
                pair_edits.add_pair(db, page_id, attribute, corrected)
        if match is not None and edits.correction(new_names[match], new[match].value) is None:
            subject, attribute = new_names[match]
            pair_edits.correct_value(db, page_id, attribute, new[match].value, corrected, subject)


def _carry_earlier_values(
    db: Connection, page_id: int, old: Sequence[Pair], new: Sequence[Pair]
) -> None:
    """Each follows the pair that it was, or that it became. One whose pair is no longer found says
    nothing about the new pairs: it is kept, and never compared."""
    if earlier_values.opening_of(db, page_id):
        seen_at = pages.snapshot_time(db, page_id) or 0
        earlier_values.set_opening(db, page_id, seen_at, Opening("", []))
    if not (rows := earlier_values.seen_values(db, page_id)):
        return
    matches, new_names = match_pairs(old, new), names_of(new)
    old_values, old_names = earlier_values.values_of(old), names_of(old)
    became = {
        (old_names[place], earlier.value): place
        for place, earlier in earlier_values.changed_values(db, page_id, old).items()
    }

    def carried(seen: Seen) -> Seen:
        name: Name = (seen.subject, seen.attribute)
        values = old_values.get(name, {})
        place = values.get(seen.value, became.get((name, seen.value)))
        if place is None and len(values) == 1:
            [place] = values.values()
        if place is None or (match := matches.get(place)) is None:
            return seen._replace(is_comparable=False)
        value = new[match].value if seen.value in values else seen.value
        return Seen(*new_names[match], value, seen.seen_at, seen.is_comparable)

    earlier_values.replace_earlier_values(db, page_id, [carried(seen) for seen in rows])
