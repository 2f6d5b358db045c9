"""The one way in which pages and queries become terms of the full-text index.

SQLite splits at spaces, so text written without them is indexed as overlapping pairs of
characters. The index holds no text and removes a page by being given its terms again: a change
here, or in `plain_text`, needs a migration that rebuilds it.
"""

import re
import unicodedata
from operator import add

_UNSPACED = "ぁ-ゖァ-ヺー々〆㐀-鿿가-힣ก-๛"
_UNSPACED_RUN = re.compile(f"[{_UNSPACED}]+")
_QUERY_PART = re.compile(r'"([^"]+)"|(\S+)')
_MOST_QUERY_PARTS = 32
_SHORTEST_PREFIX = 3


def fold(text: str) -> str:
    """ﾒﾓﾘ becomes メモリ, and １６ＧＢ 16gb."""
    return unicodedata.normalize("NFKC", text).lower()


def index_terms(text: str) -> str:
    """東京都 becomes 東京 京都 都."""
    return _UNSPACED_RUN.sub(_character_pairs, fold(text))


def _character_pairs(match: re.Match[str]) -> str:
    run = match[0]
    return f" {' '.join(map(add, run, run[1:]))} {run[-1]} "


def query_parts(query: str) -> list[str]:
    """The query's words and quoted phrases, folded."""
    parts = (quoted or word for quoted, word in _QUERY_PART.findall(fold(query)))
    return [part for part in parts if any(map(str.isalnum, part))][:_MOST_QUERY_PARTS]


def match_expressions(parts: list[str]) -> list[str]:
    """FTS5 queries from strict to loose: as one phrase, all parts, the last part unfinished."""
    if not parts:
        return []
    every_part = " ".join(map(_phrase, parts))
    expressions = [_phrase(" ".join(parts)), every_part]
    if len(parts[-1]) >= _SHORTEST_PREFIX and not _UNSPACED_RUN.search(parts[-1]):
        expressions.append(f"{every_part} *")
    return list(dict.fromkeys(expressions))


def _phrase(text: str) -> str:
    text = "".join(c if unicodedata.category(c)[0] in "LNM" else " " for c in text).strip()
    terms = index_terms(text).split()
    if not _UNSPACED_RUN.fullmatch(text[-1]):
        return f'"{" ".join(terms)}"'
    # In the page the run may go on, so that its last character begins a pair.
    if len(text) > 1 and _UNSPACED_RUN.fullmatch(text[-2]):
        return f'"{" ".join(terms[:-1])}"'
    return f'"{" ".join(terms)}" *'
