"""`pageglean compare`"""

import sys

import click

from pageglean.comparison.export import as_csv, as_markdown
from pageglean.comparison.table import Cell, Row
from pageglean_host.attributes.pairs import ShownPair
from pageglean_host.cli.output import day, json_option, print_json, print_table, say
from pageglean_host.cli.store import page_named, using_store
from pageglean_host.comparison.tables import Table, as_grid, cell_text, compare_pages

_MOST_COLUMNS_ACROSS = 6
_NOT_FOUND = "not found"


@click.command("compare")
@click.argument("urls", nargs=-1, required=True)
@click.option("--csv", "wants_csv", is_flag=True, help="Print CSV that Excel opens, in UTF-8.")
@click.option("--markdown", "wants_markdown", is_flag=True, help="Print a Markdown table.")
@json_option
def command(urls: tuple[str, ...], wants_csv: bool, wants_markdown: bool, as_json: bool) -> None:
    """Put the attributes of pages in your history side by side, differences first.

    Example: pageglean compare https://a.example/14 https://b.example/13 --csv > laptops.csv
    """
    if wants_csv + wants_markdown + as_json > 1:
        raise click.UsageError("Choose one of --csv, --markdown and --json.")
    with using_store() as db:
        page_ids = [page_named(db, url) for url in urls]
        table = compare_pages(db, filter(None, page_ids))
    if as_json:
        for row in table.rows:
            cells = [_cell_of_page(table, row, page_id) for page_id in page_ids]
            print_json({"attribute": row.attribute, "state": row.state, "cells": cells})
    elif wants_csv or wants_markdown:
        grid = as_grid(list(enumerate(table.columns)), table.rows, "en")
        # As bytes, or Windows would double the carriage returns.
        sys.stdout.buffer.write((as_csv if wants_csv else as_markdown)(grid).encode())
    elif table.rows:
        _show(table)
    elif table.columns:
        say("No attributes were found on these pages.")


def _cell_of_page(table: Table, row: Row[ShownPair], page_id: int | None) -> object:
    """One cell for a page. With several subjects it is the first one's, and lists them all."""
    own = [
        (heading.subject, _described(cell, row))
        for heading, cell in zip(table.columns, row.cells, strict=True)
        if cell and heading.page.id == page_id
    ]
    if not own:
        return None
    subjects = [{"subject": subject, **described} for subject, described in own]
    return {**subjects[0], "subjects": subjects} if any(name for name, _ in own) else own[0][1]


def _described(cell: Cell[ShownPair], row: Row[ShownPair]) -> dict[str, object]:
    first, *others = cell.pairs
    described: dict[str, object] = {"value": first.value, "attribute": first.attribute}
    if cell.upper is not None:
        described |= {"range": [cell.number, cell.upper], "unit": row.unit}
    elif cell.number is not None:
        number = int(cell.number) if cell.number.is_integer() else cell.number
        described |= {"number": number, "unit": row.unit}
    optional = {
        "date": cell.date,
        "qualifiers": cell.qualifiers,
        "others": [pair.value for pair in others],
    }
    return described | {key: value for key, value in optional.items() if value}


def _show(table: Table) -> None:
    """Many columns would not fit a terminal, so they come a few at a time."""
    for start in range(0, len(table.columns), _MOST_COLUMNS_ACROSS):
        shown = slice(start, start + _MOST_COLUMNS_ACROSS)
        headings = table.columns[shown]
        names = [f"{each.name}\n{each.page.site}\n{day(each.seen_at)}" for each in headings]
        rows = (
            [row.attribute, *(cell_text(c, row) if c else _NOT_FOUND for c in row.cells[shown])]
            for row in table.rows
            if any(row.cells[shown])
        )
        print_table(["", *names], rows)
        say()
