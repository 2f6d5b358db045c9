"""A page's pairs as the user sees them: what was extracted, with their edits applied."""

from collections.abc import Sequence

import msgspec
from apsw import Connection

from pageglean.attributes.pair import Origin, Pair
from pageglean_host.attributes.earlier_values import EarlierValue, changed_values
from pageglean_host.attributes.kept_pairs import kept_pairs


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


def save_pairs(db: Connection, page_id: int, pairs: Sequence[Pair]) -> None:
    db.execute("DELETE FROM pairs WHERE page_id = ?", (page_id,))
    db.executemany(
        "INSERT INTO pairs VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (
            (page_id, position, p.subject, p.attribute, p.value, p.origin, p.confidence, p.concept)
            for position, p in enumerate(pairs)
        ),
    )


def extracted_pairs(db: Connection, page_id: int) -> list[tuple[str, str, str, Origin, float, str]]:
    """The subject, attribute, value, origin, confidence and concept of each, in page order."""
    query = (
        "SELECT subject, attribute, value, origin, confidence, concept FROM pairs"
        " WHERE page_id = ? ORDER BY position"
    )
    return list(db.execute(query, (page_id,)))


def count_pairs(db: Connection) -> int:
    return int(db.execute("SELECT count(*) FROM pairs").get)


def edited_pairs(db: Connection, page_id: int) -> list[ShownPair]:
    """In page order, then those no longer shown, then the user's own. Hidden ones included."""
    extracted = db.execute(
        "SELECT position, subject, attribute, value, origin, confidence, concept FROM pairs"
        " WHERE page_id = ? ORDER BY position",
        (page_id,),
    )
    pairs = [ShownPair(*row) for row in extracted]
    subjects = {pair.subject for pair in pairs}
    subject = subjects.pop() if len(subjects) == 1 else ""
    current = {pair.attribute for pair in pairs}
    for own_subject, attribute, value, origin, confidence, concept, at in kept_pairs(db, page_id):
        if attribute not in current:
            stated = (own_subject or subject, attribute, value, origin, confidence, concept)
            pairs.append(ShownPair(len(pairs), *stated, last_shown=at))
    query = "SELECT attribute, original, value FROM corrected_values WHERE page_id = ?"
    if corrections := {row[:2]: row[2] for row in db.execute(query, (page_id,))}:
        for pair in pairs:
            if corrected := corrections.get((pair.attribute, pair.value)):
                pair.original, pair.value = pair.value, corrected
    added = db.execute(
        "SELECT id, attribute, value FROM added_pairs WHERE page_id = ? ORDER BY id", (page_id,)
    )
    return pairs + [
        ShownPair(-added_id, subject, attribute, value, "user", 1.0, "")
        for added_id, attribute, value in added
    ]


def shown_pairs(db: Connection, page_id: int) -> list[ShownPair]:
    """Without the hidden attributes, and with what changed since the visit before."""
    query = "SELECT attribute FROM pages JOIN hidden_attributes USING (site) WHERE id = ?"
    hidden = {attribute for (attribute,) in db.execute(query, (page_id,))}
    pairs = [
        p for p in edited_pairs(db, page_id) if p.origin == "user" or p.attribute not in hidden
    ]
    changed = changed_values(db, page_id)
    for pair in pairs:
        pair.earlier = changed.get(pair.position)
    return pairs
