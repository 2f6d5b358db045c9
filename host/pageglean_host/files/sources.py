"""Find the files to import in folders and ZIP archives, and tell what each one holds."""

import os
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from pageglean.errors import UnreadablePageError
from pageglean_host.files.json_lines import LINES_SUFFIXES
from pageglean_host.files.saved_pages import PAGE_SUFFIXES, has_suffix

WARC_SUFFIXES = (".warc", ".wacz")
LIST_SUFFIXES = (".csv", ".tsv", ".txt")
# Takeout and Safari export much else with addresses in it, such as search engines and passwords.
_EXPORTED_LIST = re.compile(
    r"(?:browser ?)?(?:history|履歴|bookmarks|ブックマーク|reading ?list|リーディング ?リスト)"
    r"(?:[ _-].*)?\.(?:json|html|csv)",
    re.IGNORECASE,
)
# Browsers name the folder in their own language.
_COMPANION_FOLDER = re.compile(r"(.+)(?:_files|\.files|-Dateien|_fichiers|_archivos|_bestanden)")


class Source(NamedTuple):
    name: str
    """For messages."""
    path: PurePosixPath
    """Only its last part counts."""
    url: str
    """Stands in for the address of a page that names none."""
    saved_at: int
    """Stands in for an unknown time, so that importing a file twice is one visit."""
    has_companions: bool = False


def source_at(path: Path) -> Source:
    saved_at = max(0, path.stat().st_mtime_ns // 1_000_000)
    has_companions = path.with_name(f"{path.stem}_files").is_dir()
    return Source(
        str(path), PurePosixPath(path.name), path.resolve().as_uri(), saved_at, has_companions
    )


def files_in(folder: Path, *, with_lists: bool = False) -> list[Path]:
    suffixes = (
        PAGE_SUFFIXES + LINES_SUFFIXES + (WARC_SUFFIXES + LIST_SUFFIXES if with_lists else ())
    )
    found = []
    for parent, folders, names in os.walk(folder):
        pages = {Path(name).stem for name in names if has_suffix(Path(name), PAGE_SUFFIXES)}
        # What a browser saves beside a page. A folder without such a page is the user's own.
        folders[:] = [
            name
            for name in folders
            if not ((match := _COMPANION_FOLDER.fullmatch(name)) and match[1] in pages)
        ]
        found += [
            path
            for path in (Path(parent, name) for name in names)
            if has_suffix(path, suffixes) or (with_lists and _EXPORTED_LIST.fullmatch(path.name))
            # macOS adds `._` files.
            if path.is_file() and not path.name.startswith("._")
        ]
    return sorted(found)


def members_of(source: Source, stream: IO[bytes]) -> Iterator[tuple[Source, IO[bytes]]]:
    """The history, bookmarks and web archives in a ZIP archive."""
    try:
        with zipfile.ZipFile(stream) as archive:
            names = archive.namelist()
            if "[Content_Types].xml" in names or "mimetype" in names:
                raise UnreadablePageError("the file is an office document; save a table as CSV")
            paths = {name: PurePosixPath(name) for name in names}
            wanted = [
                name
                for name, path in paths.items()
                if _EXPORTED_LIST.fullmatch(path.name) or has_suffix(path, (".warc",))
            ]
            if not wanted:
                raise UnreadablePageError(
                    "the file is a ZIP archive with no history, bookmarks or WARC; unpack it first"
                )
            for name in wanted:
                inner = Source(
                    f"{source.name}/{name}", paths[name], f"{source.url}/{name}", source.saved_at
                )
                with archive.open(name) as member:
                    yield inner, member
    except (zipfile.BadZipFile, NotImplementedError, RuntimeError):
        raise UnreadablePageError(
            "the file is a ZIP archive that is damaged, encrypted or packed in a rare way"
        ) from None
