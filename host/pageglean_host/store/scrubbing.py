"""A file layer for SQLite that writes no stale bytes into the store.

`secure_delete` zeroes a deleted row, but not the old copies of it that rebalancing a tree left in
the unused middle of other pages. Zeroing that gap whenever a page is written costs almost nothing,
and spares rewriting the whole file to forget one page. See SQLite's "Database File Format", 1.6.
"""

from typing import TYPE_CHECKING

import apsw

if TYPE_CHECKING:
    from typing_extensions import Buffer

PAGE_SIZE = 4096
# Other pages begin with a page number, whose first byte stays under 2 in a file of this size.
MOST_PAGES = 2**25 - 1
NAME = "scrubbing"

_FILE_HEADER_BYTES = 100
_HEADER_BYTES_OF_TREE_PAGE = {2: 12, 5: 12, 10: 8, 13: 8}


def scrubbed(page: bytes, is_first: bool) -> bytes:
    header = _FILE_HEADER_BYTES if is_first else 0
    if len(page) != PAGE_SIZE or page[header] not in _HEADER_BYTES_OF_TREE_PAGE:
        return page
    cells = int.from_bytes(page[header + 3 : header + 5])
    start = header + _HEADER_BYTES_OF_TREE_PAGE[page[header]] + 2 * cells
    end = int.from_bytes(page[header + 5 : header + 7])
    return page[:start] + bytes(end - start) + page[end:] if start < end <= PAGE_SIZE else page


class _ScrubbedFile(apsw.VFSFile):
    def xWrite(self, data: "Buffer", offset: int) -> None:  # noqa: N802
        super().xWrite(scrubbed(bytes(data), offset == 0), offset)


class _Layer(apsw.VFS):
    def xOpen(self, name: str | apsw.URIFilename | None, flags: list[int]) -> apsw.VFSFile:  # noqa: N802
        # The log needs none of this: erasing empties it.
        kind = _ScrubbedFile if flags[0] & apsw.SQLITE_OPEN_MAIN_DB else apsw.VFSFile
        return kind("", name, flags)


_REGISTERED = _Layer(NAME, base="")
