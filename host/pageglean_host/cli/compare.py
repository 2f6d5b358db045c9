"""`pageglean compare`"""

import sys
from collections.abc import Sequence
from pathlib import Path

import click
import msgspec

from pageglean.comparison.export import FORMATS
from pageglean.comparison.table import Cell, Row
from pageglean_host.attributes.pairs import ShownPair
from pageglean_host.cli.output import day, json_option, print_json, print_table, say
from pageglean_host.cli.store import page_named, using_store
from pageglean_host.comparison.tables import Table, as_grid, cell_text, compare_pages
from pageglean_host.store.data_files import data_files

_MOST_COLUMNS_ACROSS = 6
_NOT_FOUND = "not found"
_FORMAT_OF_SUFFIX = {
    ".csv": "csv",
    ".tsv": "spreadsheet",
    ".md": "markdown",
    ".markdown": "markdown",
}


@click.command("compare")
@click.argument("urls", nargs=-1, required=True)
@click.option("--csv", "wants_csv", is_flag=True, help="Print CSV that Excel opens, in UTF-8.")
@click.option("--markdown", "wants_markdown", is_flag=True, help="Print a Markdown table.")
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write the table to this file: .csv, .tsv or .md, unless a flag names the format.",
)
@json_option
def command(
    urls: tuple[str, ...], wants_csv: bool, wants_markdown: bool, output: Path | None, as_json: bool
) -> None:
    """Put the attributes of pages in your history side by side, the deciding ones first.

    Example: pageglean compare https://a.example/14 https://b.example/13 --output laptops.csv
    """
    if wants_csv + wants_markdown + as_json > 1:
        raise click.UsageError("Choose one of --csv, --markdown and --json.")
    chosen = "csv" if wants_csv else "markdown" if wants_markdown else ""
    if output and not (chosen or as_json):
        chosen = _format_of(output)
    if output and output.resolve() in (path.resolve() for path in data_files()):
        raise click.BadParameter("that is the store itself", param_hint="--output")
    with using_store() as db:
        page_ids = [page_named(db, url) for url in urls]
        table = compare_pages(db, filter(None, page_ids))
    if output and not table.columns:
        raise click.ClickException(f"None of these pages is stored, so {output} was not written.")
    if as_json and output:
        lines = (msgspec.json.encode(_line_of(table, row, page_ids)) + b"\n" for row in table.rows)
        _write(output, b"".join(lines))
    elif as_json:
        for row in table.rows:
            print_json(_line_of(table, row, page_ids))
    elif chosen:
        # As bytes, or Windows would double the carriage returns.
        data = FORMATS[chosen](as_grid(list(enumerate(table.columns)), table.rows, "en")).encode()
        if output:
            _write(output, data)
        else:
            sys.stdout.buffer.write(data)
    elif table.rows:
        leading = sorted((r for r in table.rows if r.lead is not None), key=lambda r: r.lead or 0)
        _show(table, leading + [row for row in table.rows if row.lead is None])
    elif table.columns:
        say("No attributes were found on these pages.")


def _format_of(output: Path) -> str:
    if chosen := _FORMAT_OF_SUFFIX.get(output.suffix.lower()):
        return chosen
    raise click.BadParameter(
        "end the name in .csv, .tsv or .md, or add --csv, --markdown or --json",
        param_hint="--output",
    )


def _write(output: Path, data: bytes) -> None:
    try:
        output.write_bytes(data)
    except OSError as error:
        raise click.ClickException(f"{output} cannot be written: {error.strerror}.") from None
    click.echo(f"Wrote the table to {click.format_filename(output)}.", err=True)


def _line_of(
    table: Table, row: Row[ShownPair], page_ids: Sequence[int | None]
) -> dict[str, object]:
    cells = [_cell_of_page(table, row, page_id) for page_id in page_ids]
    line = {"attribute": row.attribute, "state": row.state, "cells": cells}
    return {**line, **({} if row.lead is None else {"lead": row.lead})}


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


def _show(table: Table, ordered: Sequence[Row[ShownPair]]) -> None:
    """Many columns would not fit a terminal, so they come a few at a time."""
    for start in range(0, len(table.columns), _MOST_COLUMNS_ACROSS):
        shown = slice(start, start + _MOST_COLUMNS_ACROSS)
        headings = table.columns[shown]
        names = [f"{each.name}\n{each.page.site}\n{day(each.seen_at)}" for each in headings]
        rows = (
            [row.attribute, *(cell_text(c, row) if c else _NOT_FOUND for c in row.cells[shown])]
            for row in ordered
            if any(row.cells[shown])
        )
        print_table(["", *names], rows)
        say()
