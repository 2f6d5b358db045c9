"""A page's pairs as the user sees them: what was extracted, with their edits applied."""

from collections.abc import Sequence

import msgspec
from apsw import Connection

from pageglean.attributes.pair import Origin, Pair
from pageglean.page.snapshot import Snapshot
from pageglean_host.attributes import pair_edits
from pageglean_host.attributes.earlier_values import EarlierValue, changed_values
from pageglean_host.attributes.kept_pairs import keeps_attribute, kept_pairs
from pageglean_host.attributes.page_text import unopened_nodes
from pageglean_host.attributes.sameness import Name, names_of
from pageglean_host.store.lists import IN_LIST, as_json


class ShownPair(msgspec.Struct):
    position: int
    """Its place among the extracted pairs. Pairs that the user added count down from -1."""
    subject: str
    attribute: str
    value: str
    origin: str
    """`page`, `inferred`, `markup`, or `user` for an added pair."""
    confidence: float
    concept: str
    original: str | None = None
    """The page's own value, if the user corrected it."""
    earlier: EarlierValue | None = None
    """What the page said on the visit before, if that differs."""
    last_shown: int | None = None
    """Set if the page no longer shows the attribute. Its position is then past the extracted."""
    is_unopened: bool = False
    """It stands in a tab or accordion that is closed."""


def save_pairs(
    db: Connection, page_id: int, pairs: Sequence[Pair], snapshot: Snapshot | None = None
) -> None:
    unopened = unopened_nodes(snapshot) if snapshot and pairs else set()
    db.execute("DELETE FROM pairs WHERE page_id = ?", (page_id,))
    db.executemany(
        "INSERT INTO pairs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            (
                page_id,
                position,
                p.subject,
                p.attribute,
                p.value,
                p.origin,
                p.confidence,
                p.concept,
                is_unopened,
            )
            for position, p in enumerate(pairs)
            for is_unopened in [bool(p.value_spans) and p.value_spans[0].node in unopened]
        ),
    )


def extracted_pairs(db: Connection, page_id: int) -> list[tuple[str, str, str, Origin, float, str]]:
    """The subject, attribute, value, origin, confidence and concept of each, in page order."""
    query = (
        "SELECT subject, attribute, value, origin, confidence, concept FROM pairs"
        " WHERE page_id = ? ORDER BY position"
    )
    return list(db.execute(query, (page_id,)))


def stored_pairs(db: Connection, page_id: int) -> list[Pair]:
    """Without their spans."""
    return [
        Pair(attribute, value, origin, confidence, subject=subject, concept=concept)
        for subject, attribute, value, origin, confidence, concept in extracted_pairs(db, page_id)
    ]


def unopened_positions(db: Connection, page_id: int) -> list[int]:
    query = "SELECT position FROM pairs WHERE page_id = ? AND is_unopened"
    return [position for (position,) in db.execute(query, (page_id,))]


def mark_unopened(db: Connection, page_id: int, positions: Sequence[int]) -> None:
    query = f"UPDATE pairs SET is_unopened = 1 WHERE page_id = ? AND position {IN_LIST}"
    db.execute(query, (page_id, as_json(positions)))


def latest_pairs_of_site(
    db: Connection, site: str, but_page: int | None, most_pages: int, most_pairs: int
) -> list[tuple[int, str, str]]:
    """The page, attribute and value of the labelled pairs on a site's newest pages."""
    query = (
        "SELECT page_id, attribute, value FROM pairs WHERE origin = 'page' AND page_id IN"
        " (SELECT id FROM pages WHERE site = ? AND site != '' AND id IS NOT ?"
        " ORDER BY id DESC LIMIT ?) LIMIT ?"
    )
    return list(db.execute(query, (site, but_page, most_pages, most_pairs)))


def count_pairs(db: Connection) -> int:
    return int(db.execute("SELECT count(*) FROM pairs").get)


def edited_pairs(db: Connection, page_id: int) -> list[ShownPair]:
    """In page order, then those no longer shown, then the user's own. Hidden ones included."""
    named = _named_pairs(db, page_id)
    return _edited(db, page_id, named, pair_edits.edits_of(db, page_id))


def shown_pairs(db: Connection, page_id: int) -> list[ShownPair]:
    """Without what the user has hidden, and with what changed since the visit before."""
    named, edits = _named_pairs(db, page_id), pair_edits.edits_of(db, page_id)
    current = [pair for _, pair in named if pair.last_shown is None]
    for position, earlier in changed_values(db, page_id, current).items():
        current[position].earlier = earlier
    if edits.hidden_attributes or edits.hidden_pairs:
        hidden = {pair.position for name, pair in named if edits.hides(name, pair.value)}
        return [pair for pair in _edited(db, page_id, named, edits) if pair.position not in hidden]
    return _edited(db, page_id, named, edits)


def _named_pairs(db: Connection, page_id: int) -> list[tuple[Name, ShownPair]]:
    """What the page said, each with the name under which it is edited."""
    rows = db.execute(
        "SELECT position, subject, attribute, value, origin, confidence, concept, is_unopened"
        " FROM pairs WHERE page_id = ? ORDER BY position",
        (page_id,),
    )
    pairs = [ShownPair(*row[:7], is_unopened=bool(row[7])) for row in rows]  # type: ignore[misc]
    named = list(zip(names_of(pairs), pairs, strict=True))
    subject, current = _lone_subject(pairs), {pair.attribute for pair in pairs}
    for kept in kept_pairs(db, page_id):
        if kept.attribute not in current:
            pair = ShownPair(
                len(named), kept.subject or subject, *kept[1:6], last_shown=kept.seen_at
            )
            named.append(((kept.subject, kept.attribute), pair))
    return named


def _edited(
    db: Connection, page_id: int, named: list[tuple[Name, ShownPair]], edits: pair_edits.Edits
) -> list[ShownPair]:
    for name, pair in named if edits.corrections else ():
        if corrected := edits.correction(name, pair.value):
            pair.original, pair.value = pair.value, corrected
    pairs = [pair for _, pair in named]
    subject = _lone_subject(pairs)
    return pairs + [
        ShownPair(-added_id, subject, attribute, value, "user", 1.0, "")
        for added_id, (attribute, value) in pair_edits.added_pairs_by_id(db, page_id).items()
    ]


def _lone_subject(pairs: Sequence[ShownPair]) -> str:
    subjects = {pair.subject for pair in pairs}
    return subjects.pop() if len(subjects) == 1 else ""


def correct_pair(
    db: Connection, page_id: int, subject: str | None, attribute: str, original: str, value: str
) -> None:
    """With no subject, or on a page that has only one, the correction holds for every subject."""
    has_several = any(name[0] for name, _ in _named_pairs(db, page_id))
    own = subject if subject is not None and has_several else pair_edits.EVERY_SUBJECT
    pair_edits.correct_value(db, page_id, attribute, original, value, own)


def hide_shown_pair(db: Connection, page_id: int, subject: str, attribute: str, value: str) -> None:
    """`value` is the page's own, before any correction."""
    for name, pair in _named_pairs(db, page_id):
        if (pair.subject, pair.attribute, pair.value) == (subject, attribute, value):
            pair_edits.hide_pair(db, page_id, *name, value, hidden=True)


def hidden_on_page(db: Connection, page_id: int) -> tuple[list[str], list[pair_edits.HiddenPair]]:
    """The hidden attributes and pairs that the page has."""
    edits = pair_edits.edits_of(db, page_id)
    if not edits.hidden_attributes and not edits.hidden_pairs:
        return [], []
    stated = [pair_edits.HiddenPair(*name, pair.value) for name, pair in _named_pairs(db, page_id)]
    return (
        sorted(edits.hidden_attributes.intersection(pair.attribute for pair in stated)),
        [pair for pair in dict.fromkeys(stated) if pair in edits.hidden_pairs],
    )


def drop_hidden_attributes(db: Connection, page_ids: Sequence[int]) -> None:
    """Call before the pages go. An attribute is a page's text, so it goes with the last page that
    has it. Others are searched only when the one known to have it is among these."""
    going = set(page_ids)
    for site, attribute in pair_edits.attributes_hidden_for(db, page_ids):
        of_site = list(db.execute("SELECT id FROM pages WHERE site = ?", (site,)))
        staying = (page for (page,) in of_site if page not in going)
        other = next((page for page in staying if _has_attribute(db, page, attribute)), None)
        pair_edits.hide_attribute(db, site, attribute, hidden=other is not None, seen_on=other)


def _has_attribute(db: Connection, page_id: int, attribute: str) -> bool:
    query = "SELECT 1 FROM pairs WHERE page_id = ? AND attribute = ? LIMIT 1"
    is_shown = bool(db.execute(query, (page_id, attribute)).get)
    return is_shown or keeps_attribute(db, page_id, attribute)
