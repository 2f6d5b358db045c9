"""Read records straight from a database file, with no need of its schema or of its trees.

One bad page near the root of a tree hides a whole table from SQL, although its rows are intact.
The layout is that of SQLite's "Database File Format", sections 1.6 and 2.1.
"""

import mmap
import struct
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from pageglean_host.store.database import PAGE_SIZE

Value = int | float | str | bytes | None

_TABLE_LEAF, _INDEX_LEAF = 13, 10
_LARGEST_LOCAL = {_TABLE_LEAF: PAGE_SIZE - 35, _INDEX_LEAF: (PAGE_SIZE - 12) * 64 // 255 - 23}
_SMALLEST_LOCAL = (PAGE_SIZE - 12) * 32 // 255 - 23
_OVERFLOW_BYTES = PAGE_SIZE - 4
_SIZES = (0, 1, 2, 3, 4, 6, 8, 8, 0, 0)


def raw_records(path: Path) -> Iterator[tuple[int | None, list[Value]]]:
    """Each readable record in a leaf, with its rowid. An index or a table without has None."""
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        for start in range(PAGE_SIZE, len(data) - PAGE_SIZE + 1, PAGE_SIZE):
            page = data[start : start + PAGE_SIZE]
            count = int.from_bytes(page[3:5])
            if page[0] not in _LARGEST_LOCAL or 8 + 2 * count > PAGE_SIZE:
                continue
            for offset in struct.unpack_from(f">{count}H", page, 8):
                with suppress(IndexError, ValueError, struct.error):
                    yield _cell(data, page, offset)


def _cell(data: mmap.mmap, page: bytes, offset: int) -> tuple[int | None, list[Value]]:
    size, offset = _varint(page, offset)
    rowid = None
    if page[0] == _TABLE_LEAF:
        rowid, offset = _varint(page, offset)
    if size > len(data):
        raise ValueError("larger than the file")
    local = size
    if size > _LARGEST_LOCAL[page[0]]:
        local = _SMALLEST_LOCAL + (size - _SMALLEST_LOCAL) % _OVERFLOW_BYTES
        local = local if local <= _LARGEST_LOCAL[page[0]] else _SMALLEST_LOCAL
    pieces, link = [page[offset : offset + local]], page[offset + local : offset + local + 4]
    for _ in range(local, size, _OVERFLOW_BYTES):
        start = (int.from_bytes(link) - 1) * PAGE_SIZE
        if not 0 < start < len(data):
            raise ValueError("its overflow is lost")
        link = data[start : start + 4]
        pieces.append(data[start + 4 : start + PAGE_SIZE])
    return rowid, _values(b"".join(pieces)[:size])


def _values(record: bytes) -> list[Value]:
    header_end, at = _varint(record, 0)
    values, start = [], header_end
    while at < header_end:
        serial_type, at = _varint(record, at)
        size = _SIZES[serial_type] if serial_type < 12 else (serial_type - 12) // 2
        values.append(_value(serial_type, record[start : start + size]))
        start += size
    if start != len(record):
        raise ValueError("its sizes do not add up")
    return values


def _value(serial_type: int, content: bytes) -> Value:
    if serial_type >= 12:
        return content.decode() if serial_type % 2 else content
    if serial_type == 7:
        return float(struct.unpack(">d", content)[0])
    if serial_type > 7:
        return serial_type - 8
    return int.from_bytes(content, signed=True) if serial_type else None


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """The number and where it ends. Nothing of ours needs the ninth byte."""
    number = 0
    for end in range(at, at + 8):
        number = number << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            return number, end + 1
    raise ValueError("too long")
