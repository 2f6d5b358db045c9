"""What is kept of a page's pairs when a new reading takes their place."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from apsw import Connection

from pageglean.attributes.pair import Pair
from pageglean.comparison.facts import plain_value
from pageglean.comparison.kinds import IN_JAPANESE
from pageglean.page.snapshot import Snapshot
from pageglean_host.attributes import earlier_values
from pageglean_host.attributes.carrying import carry_edits, carry_over
from pageglean_host.attributes.earlier_values import Opening, Seen, values_of
from pageglean_host.attributes.kept_pairs import (
    KeptPair,
    add_kept_pairs,
    drop_kept_pairs,
    kept_pairs,
)
from pageglean_host.attributes.page_text import PageText
from pageglean_host.attributes.pairs import stored_pairs
from pageglean_host.attributes.sameness import is_other_variant, names_of
from pageglean_host.store import pages
from pageglean_host.system.clock import now

# Reloading, or coming back from the basket, is not another look at the page.
_ONE_SITTING = 30 * 60 * 1000
# Just after a navigation, a reading may still hold the last page's pairs, which must not be kept.
_SETTLING_TIME = 3000
# A page that shows this many pairs under a new title is about something new.
_FEWEST_PAIRS_OF_A_SUBJECT = 3
_PRICE_CONCEPTS = ("Price", IN_JAPANESE["Price"])


class _Reading:
    def __init__(self, snapshot: Snapshot, pairs: Sequence[Pair], seen_at: int) -> None:
        self.snapshot, self.pairs, self.seen_at = snapshot, pairs, seen_at
        self.text = PageText(snapshot)
        self.names = names_of(pairs)
        self.values = values_of(pairs)

    @cached_property
    def prices(self) -> set[str]:
        """What the page shows as the price to pay, whatever its label."""
        shown = (pair for pair in self.pairs if pair.origin != "markup")
        return {plain_value(pair.value) for pair in shown if pair.concept in _PRICE_CONCEPTS}

    @cached_property
    def as_opening(self) -> Opening:
        named = zip(self.names, self.pairs, strict=True)
        return Opening(self.text.heading, [(*n, p.value, p.origin == "markup") for n, p in named])


def note_reading(
    db: Connection,
    page_id: int,
    snapshot: Snapshot,
    pairs: Sequence[Pair],
    *,
    visited_at: int,
    is_new_visit: bool,
) -> None:
    """Call before `snapshot` and its `pairs` replace the stored ones, if the page has any."""
    if not (stored := pages.stored_snapshot(db, page_id)):
        return
    seen_at, before = stored[0], pages.unpack(stored[1])
    if before == snapshot:
        # Extraction learns from other pages, so even the same text may give other pairs.
        carry_over(db, page_id, pairs)
        old = _Reading(before, pairs, seen_at)
    else:
        old = _Reading(before, stored_pairs(db, page_id), seen_at)
    new = _Reading(snapshot, pairs, visited_at)
    if before.version != snapshot.version:
        carry_edits(db, page_id, old.pairs, pairs, is_same_text=False)
    if is_new_visit:
        is_same_thing = _note_return(db, page_id, old, new)
    else:
        is_same_thing = _note_change_of_view(db, page_id, old, new)

    kept = kept_pairs(db, page_id)
    if not is_same_thing or is_other_variant(
        (((pair.subject, pair.attribute), pair.value) for pair in kept),
        _flat(new.as_opening) if kept else (),
    ):
        drop_kept_pairs(db, page_id, {pair.attribute for pair in kept})
        return
    shown_again = {pair.attribute for pair in kept} & {p.attribute for p in (*old.pairs, *pairs)}
    drop_kept_pairs(db, page_id, shown_again)
    has_settled = is_new_visit or now() - visited_at > _SETTLING_TIME
    if has_settled and _was_visited_at(db, page_id, seen_at):
        add_kept_pairs(db, page_id, _vanished(old, new, is_new_visit))


def _note_return(db: Connection, page_id: int, old: _Reading, new: _Reading) -> bool:
    """Keep the last visit's values. Whether this visit shows the thing that it left off at."""
    opening = earlier_values.opening_of(db, page_id)
    earlier_values.drop_opening(db, page_id)
    # A page opens as it opened last time, whichever variant was chosen afterwards.
    base = opening or old.as_opening
    if _differ(base.heading, new.text.heading) or (opening and not opening.values):
        earlier_values.stop_comparing(db, page_id)
        is_comparable = False
    else:
        is_comparable = True
    # What a deleted visit showed must not become an earlier value.
    if _was_visited_at(db, page_id, old.seen_at):
        seen = list(_replaced_values(base, old, new, checks_text=not opening))
        earlier_values.add_earlier_values(
            db, page_id, seen if is_comparable else [s._replace(is_comparable=False) for s in seen]
        )
    if opening or is_other_variant(_flat(old.as_opening), _flat(new.as_opening)):
        return False
    shown = sum(pair.origin == "page" for pair in new.pairs)
    return not (_is_renamed(old, new) and shown >= _FEWEST_PAIRS_OF_A_SUBJECT)


def _replaced_values(
    base: Opening, old: _Reading, new: _Reading, *, checks_text: bool
) -> Iterable[Seen]:
    before: dict[tuple[str, str], set[str]] = {}
    for name, value in _flat(base):
        before.setdefault(name, set()).add(value)
    is_one_sitting = new.seen_at - old.seen_at < _ONE_SITTING
    is_alike = old.snapshot.version == new.snapshot.version
    for name, values in before.items():
        coming = set(new.values.get(name, ()))
        if is_one_sitting and coming in (values, set()):
            continue
        if coming and coming != values and checks_text:
            is_comparable = any(new.text.has_lost(v, old.text) for v in values - coming) or any(
                new.text.has_gained(v, old.text) for v in coming - values
            )
        else:
            # A value that loads late cannot be checked, as the old text is gone by then.
            is_comparable = bool(coming) or is_alike
        yield from (Seen(*name, value, old.seen_at, is_comparable) for value in values)


def _note_change_of_view(db: Connection, page_id: int, old: _Reading, new: _Reading) -> bool:
    """Within a visit. Whether the page still shows the same thing."""
    if old.snapshot.view != new.snapshot.view:
        earlier_values.set_opening(db, page_id, old.seen_at, Opening("", []))
        return False
    has_lost_any = any(
        pair.origin == "page" and pair.value not in new.values.get(name, ())
        for name, pair in zip(old.names, old.pairs, strict=True)
    )
    has_other_price = bool(old.prices and new.prices) and old.prices.isdisjoint(new.prices)
    is_same_thing = not (
        has_other_price
        or _is_turned(old.as_opening, new.as_opening)
        or (has_lost_any and _is_renamed(old, new))
    )
    opening = earlier_values.opening_of(db, page_id)
    if opening is None:
        if not is_same_thing:
            earlier_values.set_opening(db, page_id, old.seen_at, old.as_opening)
    elif opening.values and set(opening.values) <= set(new.as_opening.values):
        earlier_values.drop_opening(db, page_id)
    return is_same_thing


def _is_turned(old: Opening, new: Opening) -> bool:
    """A price that moves while the page is open means that another variant was chosen. Markup is
    held against markup only, since it is often there before the page shows a price."""
    return any(
        is_other_variant(_flat(old, is_markup), _flat(new, is_markup), by_price=True)
        for is_markup in (False, True)
    )


def _vanished(old: _Reading, new: _Reading, is_new_visit: bool) -> list[KeptPair]:
    named = zip(old.names, old.pairs, strict=True)
    gone = [(name, pair) for name, pair in named if pair.value not in new.values.get(name, ())]
    # Another price or weight went with them, so they were another thing's, as in a quick view.
    if not is_new_visit and any(
        name in new.values and pair.origin != "markup" and new.text.has_lost(pair.value, old.text)
        for name, pair in gone
    ):
        return []
    staying = {pair.attribute for pair in new.pairs}
    return [
        KeptPair(name[0], p.attribute, p.value, p.origin, p.confidence, p.concept, old.seen_at)
        for name, p in gone
        if p.attribute not in staying
        and new.text.has_lost(p.value, old.text)
        and not old.text.shows_in_dialog(p)
    ]


def _flat(opening: Opening, is_markup: bool | None = None) -> list[tuple[tuple[str, str], str]]:
    return [((s, a), value) for s, a, value, flag in opening.values if is_markup in (None, flag)]


def _was_visited_at(db: Connection, page_id: int, time: int) -> bool:
    query = "SELECT 1 FROM visits WHERE page_id = ? AND visited_at = ? LIMIT 1"
    return bool(db.execute(query, (page_id, time)).get)


def _is_renamed(old: _Reading, new: _Reading) -> bool:
    return old.snapshot.title != new.snapshot.title or _differ(old.text.heading, new.text.heading)


def _differ(heading: str, other: str) -> bool:
    return bool(heading and other and heading != other)
