"""Copy what can be read of a damaged store into a new one. All else is rebuilt from that."""

from contextlib import closing, suppress
from pathlib import Path
from typing import Any, get_args

import apsw
import msgspec
from apsw import Connection

from pageglean_host.attributes.pair_edits import hide_attribute
from pageglean_host.repair.raw_records import Value, raw_records
from pageglean_host.store.database import connect
from pageglean_host.store.pages import all_page_ids, stored_among, unpack
from pageglean_host.store.rules import Rule, set_site_rule
from pageglean_host.store.settings import Settings, change_settings
from pageglean_host.store.unwanted import Mark, add_marks
from pageglean_host.system.clock import LAST_TIME
from pageglean_host.system.errors import HostError
from pageglean_host.topics.edits import export_edits, import_edits

# Parents come first. Their rows are told apart by the types of their columns.
_SCANNED_TABLES = ("pages", "snapshots", "visits")
_TABLES_BY_PAGE = (
    "kept_pairs",
    "earlier_values",
    "corrected_values",
    "added_pairs",
    "hidden_pairs",
    "openings",
    "gone_pages",
)
# They come last, a row from format 1 lacks them, and their defaults have the page read again.
_DERIVED_COLUMNS = ("role", "read_with")
_TYPES = {"INTEGER": int, "TEXT": str, "BLOB": bytes}
# A row whose page is lost, or whose content is garbled, is dropped.
_BAD_ROW = (apsw.ConstraintError, apsw.MismatchError, HostError, LookupError, ValueError, TypeError)


def salvage(damaged: Path, new: Connection) -> bool:
    """Call this in a transaction. Returns whether all the user's choices and edits were read."""
    for table in _SCANNED_TABLES:
        _scan_table(damaged, new, table)
    _mend_pages(new)
    with closing(connect(damaged)) as old:
        # This makes SQLite read on where the file is shorter than it says.
        old.execute("PRAGMA writable_schema = ON")
        reader = _Reader(old)
        choices = reader.rows("SELECT * FROM settings") + reader.rows("SELECT * FROM site_rules")
        if reader.has_failed:
            choices = [record for _, record in raw_records(damaged) if len(record) == 2]
        for name, value in choices:
            _restore_choice(new, name, value)
        _copy_edits(reader, new)
    return not reader.has_failed


class _Reader:
    def __init__(self, db: Connection) -> None:
        self.db = db
        self.has_failed = False

    def rows(self, query: str, *parameters: int) -> list[Any]:
        """As many as come before the damage."""
        found: list[Any] = []
        try:
            found.extend(self.db.execute(query, parameters))
        except (apsw.Error, UnicodeError):
            self.has_failed = True
        return found


def _scan_table(damaged: Path, new: Connection, table: str) -> None:
    query = 'SELECT name, type, "notnull" FROM pragma_table_info(?)'
    _, *every_column = new.execute(query, (table,))
    columns = [column for column in every_column if column[0] not in _DERIVED_COLUMNS]
    for rowid, record in raw_records(damaged):
        # The first column is the rowid, for which a record holds null.
        is_as_long = len(columns) < len(record) <= 1 + len(every_column)
        if rowid is None or not is_as_long or record[0] is not None:
            continue
        row = {name: value for (name, _, _), value in zip(columns, record[1:], strict=False)}
        if all(_fits(row[name], kind, required) for name, kind, required in columns):
            with suppress(*_BAD_ROW):
                _insert_scanned(new, table, rowid, row)


def _fits(value: Value, kind: str, required: bool) -> bool:
    if isinstance(value, int) and not 0 <= value <= LAST_TIME:
        return False
    return type(value) is _TYPES[kind] or (value is None and not required)


def _insert_scanned(new: Connection, table: str, rowid: int, row: dict[str, Any]) -> None:
    if table == "snapshots":
        unpack(row["data"])
    if origin := row.get("from_page_id"):
        row["from_page_id"] = origin if stored_among(new, [origin]) else None
    _insert(new, table, {"rowid": rowid, **row})


def _insert(new: Connection, table: str, row: dict[str, Any]) -> None:
    columns, marks = ", ".join(row), ", ".join("?" * len(row))
    new.execute(f"INSERT OR IGNORE INTO {table} ({columns}) VALUES ({marks})", [*row.values()])


def _mend_pages(db: Connection) -> None:
    db.execute(
        "INSERT INTO visits (page_id, visited_at, profile)"
        " SELECT id, last_seen, '' FROM pages WHERE id NOT IN (SELECT page_id FROM visits)"
    )


def _restore_choice(new: Connection, name: Any, value: Any) -> None:
    with suppress(*_BAD_ROW):
        if value in get_args(Rule) and isinstance(name, str):
            set_site_rule(new, name, value)
        elif name in Settings.__struct_fields__:
            change_settings(new, {name: msgspec.json.decode(value)})


def _copy_edits(old: _Reader, new: Connection) -> None:
    for site, attribute in old.rows("SELECT site, attribute FROM hidden_attributes"):
        with suppress(*_BAD_ROW):
            hide_attribute(new, site, attribute, hidden=True)
    if old.rows("SELECT 1 FROM pragma_table_info('unwanted')"):
        with suppress(*_BAD_ROW):
            add_marks(new, msgspec.convert(old.rows("SELECT * FROM unwanted"), list[Mark]))
    page_ids = all_page_ids(new)
    for table in _TABLES_BY_PAGE:
        # By name, since the damaged store may have an earlier format.
        names = [name for (name,) in old.rows(f"SELECT name FROM pragma_table_info('{table}')")]
        for page_id in page_ids if names else ():
            for row in old.rows(f"SELECT * FROM {table} WHERE page_id = ?", page_id):
                with suppress(*_BAD_ROW):
                    _insert(new, table, dict(zip(names, row, strict=True)))
    try:
        edits = export_edits(old.db)
    except (apsw.Error, *_BAD_ROW):
        edits, old.has_failed = [], True
    with suppress(*_BAD_ROW):
        import_edits(new, edits)
