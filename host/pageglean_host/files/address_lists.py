"""Read tables of history or bookmarks, and lists with an address on each line."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from pageglean.errors import UnreadablePageError
from pageglean_host.files.entries import Entry, places_of

Row = tuple[int, list[str]]

_SEPARATORS = ",\t;|"
_MOST_ROWS_ABOVE_HEADER = 30
_SAMPLED_ROWS = 200
_LONGEST_TITLE = 200
_SCHEME = re.compile(
    r"(?:[a-z][a-z\d+.-]*://|(?:about|javascript|data|mailto|place|blob|view-source):)\S", re.I
)
_HOST = re.compile(
    r"(?:[a-z\d-]+\.)+(?!(?:html?|txt|csv|pdf|js|py|md|png|jpg)$)"
    r"[a-z]{2,}(?::\d+)?(?:[/?#]\S*)?",
    re.I,
)
_IN_LINE = re.compile(r"https?://[^\s<>\"]+|(?<!\S)www\.[^\s<>\"]+", re.I)
_MARKDOWN_LINK = re.compile(r"\[([^\[\]]*)\]\((https?://(?:[^\s()]|\([^\s()]*\))+)[^()]*\)")
_BULLET = re.compile(r"^(?:[-*+•・]|\d+[.)]\s)\s*(?:\[[ x]\] )?")
_DATE = re.compile(
    r"\d{1,4} ?[-/.年] ?\w{1,3} ?[-/.月] ?\d{1,4}.{0,25}"
    r"|\w+,? \w+,? \d{4}\b.{0,20}|\d{10,17}(?:\.\d+)?"
)
_TIME_OF_DAY = re.compile(r"(?:午[前後])? ?\d\d?[:時]\d\d?.{0,14}")


class NoListError(UnreadablePageError):
    pass


def entries_in_text(text: str) -> list[Entry]:
    text = text.replace("\x1a", "").replace("\ufeff", "").replace("\0", "")
    if re.search(r'^\s*\[?\{\s*"', text[:1000], re.MULTILINE):
        raise NoListError("the file is JSON with other text before it; remove that text")
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    headers = {separator: _header(text, separator) for separator in _SEPARATORS}
    # The right separator is the one that splits the header into the most names.
    separator = max(headers, key=lambda each: len(headers[each][1]))
    line, names = headers[separator]
    if len(names) > 1:
        return list(_under_header(names, [row for row in _rows(text, separator) if row[0] > line]))
    return _without_header(text) or _line_by_line(text)


def _rows(text: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    for cells in reader:
        if any(trimmed := [_bare(cell) for cell in cells]):
            yield reader.line_num, trimmed


def _bare(cell: str) -> str:
    cell = cell.strip()
    # Spreadsheets are told to keep a cell as text by ="…".
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell


def _header(text: str, separator: str) -> Row:
    """The last row above the first address that names a column of addresses."""
    header: Row = (0, [])
    for line, cells in islice(_rows(text, separator), _MOST_ROWS_ABOVE_HEADER):
        if any(map(_SCHEME.match, cells)):
            break
        if places_of("url", cells) and not _IN_LINE.search(" ".join(cells)):
            header = max(header, (line, cells), key=lambda row: sum(map(bool, row[1])))
    return header


def _under_header(names: list[str], rows: list[Row]) -> Iterator[Entry]:
    if "password" in map(str.lower, names):
        raise UnreadablePageError("the file is a list of passwords, and was not read")
    sample = [cells for _, cells in rows[:_SAMPLED_ROWS]]

    def column(at: int) -> list[str]:
        return [cells[at] for cells in sample if at < len(cells) and cells[at]]

    url = max(
        places_of("url", names), key=lambda at: sum(map(bool, map(_SCHEME.match, column(at))))
    )
    titles = places_of("title", names)[:1]
    times = [at for at in places_of("time", names) if column(at)]
    clocks = [at for at in times if _TIME_OF_DAY.fullmatch(column(at)[0])][:1]
    dates = [at for at in times if at not in clocks][:1]
    if dates and re.search(r"[:時]|\d{10}", column(dates[0])[0]):
        clocks = []
    for line, cells in rows:
        cells += [""] * (len(names) - len(cells))
        address = _address(cells[url])
        # A repeated header, a total or a note has no address anywhere.
        if address or (cells[url] != names[url] and any(map(_IN_LINE.search, cells))):
            time = " ".join(cells[at] for at in dates + clocks if dates).strip()
            title = cells[titles[0]] if titles else ""
            yield Entry(str(line), address or cells[url], title, time)
        elif cells[url] and cells[url] != names[url] and sum(map(bool, cells)) > 2:
            yield Entry(str(line), cells[url])


def _without_header(text: str) -> list[Entry]:
    """A table whose columns are told by what they hold, also under names in another language."""
    for separator in "\t,;":
        rows = list(islice(_rows(text, separator), _SAMPLED_ROWS))
        full = [cells for _, cells in rows if any(map(_is_whole_address, cells))]
        widths = {len(cells) for cells in full}
        # An address may have commas of its own, but then no space, date or second address follows.
        is_table = (
            len(widths) == 1
            and min(widths) > 1
            and any(
                " " in cell or _DATE.fullmatch(cell) or not cell.isascii() or separator == "\t"
                for cells in full
                for cell in cells
            )
        )
        if is_table and 2 * len(full) >= len(rows):
            return [entry for row in _rows(text, separator) if (entry := _by_content(*row))]
    return []


def _by_content(line: int, cells: list[str]) -> Entry | None:
    if not (url := next(filter(_is_whole_address, cells), None)):
        return None
    time = next(filter(_DATE.fullmatch, cells), None)
    clock = next(filter(_TIME_OF_DAY.fullmatch, cells), "")
    texts = (
        c for c in cells if c not in (time, clock) and not c.isdecimal() and not _SCHEME.match(c)
    )
    return Entry(str(line), url, next(filter(None, texts), ""), time and f"{time} {clock}".strip())


def _line_by_line(text: str) -> list[Entry]:
    """Addresses alone, with a title beside them or on the line above, or as Markdown links."""
    entries: list[Entry] = []
    lines_above: list[str] = []
    others, above = 0, ""
    for number, whole in enumerate(text.splitlines(), 1):
        line = _BULLET.sub("", whole.strip()).strip('"')
        if not line or line.startswith(("#", "//")):
            continue
        if found := _in_line(str(number), line):
            entries += found
            lines_above += [above] * len(found)
            above = ""
        else:
            others, above = others + 1, line
    # Prose that cites its sources is no list of them.
    is_prose = sum(len(entry.title) > _LONGEST_TITLE for entry in entries) > len(entries) / 2
    if not entries or others > len(entries) + 3 or is_prose:
        raise NoListError(
            "the file is text with few or no addresses; a table needs a column of them,"
            " and a page must be HTML"
        )
    # Unless every address has a line above it, those lines are headings.
    if len(entries) == 1 or not all(lines_above):
        return entries
    return [e._replace(title=e.title or line) for e, line in zip(entries, lines_above, strict=True)]


def _in_line(place: str, line: str) -> list[Entry]:
    if links := _MARKDOWN_LINK.findall(line):
        return [Entry(place, url, title) for title, url in links]
    found = _IN_LINE.findall(line)
    if (len(found) < 2 and _is_whole_address(line)) or _HOST.fullmatch(line):
        return [Entry(place, _address(line.rstrip(",;")))]
    title = _IN_LINE.sub("", line).strip(' \t\u3000|-–—:,;<>()"') if len(found) == 1 else ""
    addresses = (url.rstrip(",;" if "(" in url else ",;)") for url in found)
    return [Entry(place, _address(url), title) for url in addresses]


def _is_whole_address(cell: str) -> bool:
    return bool(_SCHEME.match(cell)) and len(cell.split()) == 1


def _address(cell: str) -> str:
    """People leave out the scheme."""
    if _SCHEME.match(cell):
        return cell
    return f"https://{cell}" if _HOST.fullmatch(cell) else ""
