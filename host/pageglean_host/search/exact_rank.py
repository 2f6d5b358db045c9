"""BM25 without rarities, for pages that each have every word.

FTS5's own counts all the pages of each word first, which takes as long as the history is.
"""

from weakref import WeakSet

from apsw import Connection, FTS5ExtensionApi

_TITLE_WEIGHT = 8
_SATURATION, _SHARE_OF_LENGTH = 1.2, 0.75
# More than these are one word's completions, which count together.
_MOST_PHRASES = 24

_prepared: WeakSet[Connection] = WeakSet()


def rank_expression(db: Connection) -> str:
    """SQL for a matching row of `search_index`. The best has the least."""
    if db not in _prepared:
        db.register_fts5_function("exact_rank", _rank)
        _prepared.add(db)
    return "exact_rank(search_index)"


def _rank(row: FTS5ExtensionApi, *_values: object) -> float:
    usual_size: float | None = row.aux_data
    if usual_size is None:
        usual_size = row.aux_data = row.column_total_size() / row.row_count
    half = _SATURATION * (1 - _SHARE_OF_LENGTH + _SHARE_OF_LENGTH * row.column_size() / usual_size)
    if row.phrase_count > _MOST_PHRASES:
        return -row.inst_count / (row.inst_count + half)
    score = 0.0
    for title, _, _, parts, _, body in map(row.phrase_locations, range(row.phrase_count)):
        if count := _TITLE_WEIGHT * len(title) + len(parts) + len(body):
            score += count / (count + half)
    return -score
