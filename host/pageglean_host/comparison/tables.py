"""The comparison table of stored pages."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime

import msgspec
from apsw import Connection

from pageglean.comparison.conditions import judge, read_query
from pageglean.comparison.facts import usual_unit
from pageglean.comparison.identity import Proof, identity_of, proof_of_sameness
from pageglean.comparison.labels import read_label
from pageglean.comparison.table import Cell, Column, Row, bare_label, columns_of, rows_of
from pageglean_host.attributes.pairs import ShownPair, shown_pairs
from pageglean_host.comparison.stored_facts import PageFacts, load_facts
from pageglean_host.store.database import reading
from pageglean_host.store.pages import Page

_NAMING = ("companyname", "productname", "name")
_FEWEST_SHARED_ATTRIBUTES = 3
_UNSEEN = {
    "en": (" (last shown {})", " (in a closed tab)"),
    "ja": ("（最終表示 {}）", "（閉じたタブ内）"),
}
_HEADINGS = {"en": ("Attribute", "Address", "Seen"), "ja": ("項目", "URL", "閲覧日")}


class SameAs(msgspec.Struct):
    column: int
    proof: Proof


class Heading(msgspec.Struct):
    page: Page
    subject: str
    """Empty unless the page has several."""
    name: str
    seen_at: int
    same_as: SameAs | None
    passes: bool
    """Whether the column meets the conditions."""
    is_unjudged: bool
    """Whether it neither meets nor fails them, for want of a value that can be compared."""


class Table(msgspec.Struct):
    columns: list[Heading]
    rows: list[Row[ShownPair]]
    conditions: list[str]
    """How the filter was understood."""


def compare_pages(
    db: Connection, page_ids: Iterable[int], language: str = "", where: str = ""
) -> Table:
    """Pages that are no longer stored are left out."""
    with reading(db):
        pages = [
            load_facts(db, page_id)
            for page_id in dict.fromkeys(page_ids)
            if db.execute("SELECT 1 FROM pages WHERE id = ?", (page_id,)).fetchone()
        ]
    columns = columns_of([page.facts for page in pages])
    facts = [fact for column in columns for fact in column.facts]
    conditions = read_query(where, lambda name: usual_unit(facts, name)).conditions
    headings = [
        Heading(
            pages[column.page].page,
            column.subject,
            name_of(column, pages[column.page].page),
            pages[column.page].seen_at,
            same_as,
            verdict == "passes",
            verdict == "unknown",
        )
        for column, same_as in zip(columns, _sameness(columns, pages), strict=True)
        for verdict in [judge(conditions, column.facts)]
    ]
    return Table(headings, rows_of(columns, language), list(map(str, conditions)))


def name_of(column: Column[ShownPair], page: Page) -> str:
    """Twenty companies' pages are all entitled 会社概要."""
    stated = (fact.pair.value for name in _NAMING for fact in column.facts if fact.name == name)
    return column.subject or next(stated, "") or page.title or page.url


def _sameness(columns: list[Column[ShownPair]], pages: list[PageFacts]) -> list[SameAs | None]:
    """For each column, the first other page's column that is about the same thing."""
    identities = [
        identity_of(column.facts, pages[column.page].page.site, pages[column.page].page.title)
        for column in columns
    ]
    marked = [place for place, identity in enumerate(identities) if identity.marks]
    found: list[SameAs | None] = [None] * len(columns)
    for one in marked:
        for other in marked:
            is_elsewhere = columns[one].page != columns[other].page
            if is_elsewhere and (proof := proof_of_sameness(identities[one], identities[other])):
                found[one] = SameAs(other, proof)
                break
    return found


def sharing_attributes(db: Connection, page_ids: Sequence[int]) -> list[int]:
    """Those of the pages that would make a table. Articles that share a byline would not."""
    with reading(db):
        names = {
            page_id: {
                read_label(pair.attribute).name
                for pair in shown_pairs(db, page_id)
                if pair.origin in ("page", "user")
            }
            for page_id in page_ids
        }
    counts = Counter(name for own in names.values() for name in own)
    sharing = [
        page_id
        for page_id, own in names.items()
        if sum(counts[name] > 1 for name in own) >= _FEWEST_SHARED_ATTRIBUTES
    ]
    return sharing if len(sharing) > 1 else []


def cell_text(cell: Cell[ShownPair], row: Row[ShownPair], language: str = "en") -> str:
    """The original values, after their own label where that has a unit or a 税込 in it."""
    text = "\n".join(pair.value + _unseen_note(pair, language) for pair in cell.pairs)
    label = bare_label(cell.pairs[0].attribute)
    return f"{label}: {text}" if cell.needs_label and label != row.attribute else text


def _unseen_note(pair: ShownPair, language: str) -> str:
    """A value that the page does not show now must not pass for one that it does."""
    last_shown, unopened = _UNSEEN.get(language, _UNSEEN["en"])
    if pair.last_shown is not None:
        return last_shown.format(datetime.fromtimestamp(pair.last_shown / 1000).date())
    return unopened if pair.is_unopened else ""


def as_grid(
    columns: Sequence[tuple[int, Heading]], rows: Iterable[Row[ShownPair]], language: str
) -> list[list[str]]:
    """The numbered columns as plain text, under their names, addresses and dates."""
    attribute, address, seen = _HEADINGS.get(language, _HEADINGS["en"])
    days = (datetime.fromtimestamp(heading.seen_at / 1000).date() for _, heading in columns)
    grid = [
        [attribute, *(heading.name for _, heading in columns)],
        [address, *(heading.page.url for _, heading in columns)],
        [seen, *(day.isoformat() for day in days)],
    ]
    for row in rows:
        cells = [row.cells[number] for number, _ in columns]
        if any(cells):
            grid.append(
                [row.attribute, *(cell_text(cell, row, language) if cell else "" for cell in cells)]
            )
    return grid
