"""A table as text to take away. No value can act as a formula or as markup there."""

import csv
import io
import re
from collections.abc import Sequence

Grid = Sequence[Sequence[str]]

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
# A formula, or digits that a spreadsheet would round, strip of their zero or turn into a date.
_NEEDS_GUARD = re.compile(
    r"\s*[=+\-@＝＋－＠]"
    r"|(?:0[0-9]+|[0-9]{12,}|[0-9]{1,2}[-/:][0-9]{1,2}|[0-9]+(?:\.[0-9]+)?[eE][+-]?[0-9]+)$"
)
# `-5 °C` can call nothing and refer to nothing.
_NEGATIVE_AMOUNT = re.compile(r"-[0-9]+(?:[.,][0-9]+)*(?: ?(?:[°℃%]|[^\W\d_]){1,6})?")
# Where the comma is the decimal mark, a spreadsheet begins a new cell at each semicolon.
_AFTER_SEPARATOR = re.compile(r"(?<=;)(?=\s*[=@]|[+-]\S*[(|!])")
_MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]<>|&~$]")
_ADDRESS = re.compile(r"(?:https?|file)://[^\s<>|\\]+")


def as_csv(grid: Grid) -> str:
    """The byte order mark is what makes Japanese Excel read it as UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows([_inert(_CONTROLS.sub(" ", cell)) for cell in row] for row in grid)
    return "\ufeff" + text.getvalue()


def as_spreadsheet_text(grid: Grid) -> str:
    """Tab-separated, for pasting."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    writer.writerows([_inert("; ".join(_lines(cell))) for cell in row] for row in grid)
    return text.getvalue()


def as_markdown(grid: Grid) -> str:
    heading, *rows = (["<br>".join(map(_escaped, _lines(cell))) for cell in row] for row in grid)
    return "".join(f"| {' | '.join(row)} |\n" for row in (heading, ["---"] * len(heading), *rows))


def _lines(cell: str) -> list[str]:
    lines = (" ".join(line.split()) for line in _CONTROLS.sub(" ", cell).split("\n"))
    return list(filter(None, lines))


def _inert(cell: str) -> str:
    cell = _AFTER_SEPARATOR.sub("'", cell)
    needs_guard = _NEEDS_GUARD.match(cell) and not _NEGATIVE_AMOUNT.fullmatch(cell)
    return f"'{cell}" if needs_guard else cell


def _escaped(cell: str) -> str:
    return f"<{cell}>" if _ADDRESS.fullmatch(cell) else _MARKDOWN_SIGNS.sub(r"\\\g<0>", cell)


FORMATS = {"csv": as_csv, "markdown": as_markdown, "spreadsheet": as_spreadsheet_text}
