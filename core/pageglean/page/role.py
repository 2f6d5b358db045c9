"""What a page is for: something to read, or a step on the way to it.

An error or a wall says what it is, and has little else to say. An article about one says the same
words, but goes on. So the less text a page has, the less prominent the telling phrase need be.
"""

import re
import unicodedata
from typing import Literal
from urllib.parse import parse_qsl, unquote_plus, urlsplit

from pageglean.page import role_phrases as phrases
from pageglean.page.main_content import Passage, Passages
from pageglean.page.snapshot import Snapshot

Role = Literal["content", "results", "home", "error", "wall"]
CLUTTER: frozenset[Role] = frozenset(("results", "error", "wall"))

# The most text of its own, in UTF-8 bytes, that a page may have if the phrase is...
_MOST_TEXT_UNDER_NAME = 1800  # its whole title or heading
_MOST_TEXT_UNDER_HEADING = 700  # within its title or heading
_MOST_TEXT_AROUND_PHRASE = 400  # anywhere
_LONGEST_HEADING = 120
_OPENING_PASSAGES = 150
_LONGEST_SEARCH = 200
_LEAST_LINKS_OF_HOME = 12
_LEAST_LINKS_OF_LISTING = 30
_LINKED_IN_LISTING = 0.85

_TITLE_SEPARATOR = re.compile(r"\s+[-–—·•»/]+\s+|\s*[|｜:]\s*|(?<=[.!])\s+")
_SEARCH_PARAMETER = re.compile(
    r"q|k|kw|wd|_nkw|(?:search_?)?(?:query|terms?|keywords?)|search(?:_?(?:text|word|string))?",
    re.IGNORECASE,
)
_SEARCH_PATH = re.compile(r"/(?:search|find)(?:/[a-z]+)?/([^/]+)/?$", re.IGNORECASE)
_FRONT_PATH = re.compile(r"/?(?:[a-z]{2}(?:[-_][a-z]{2})?/?)?(?:(?:index|home)(?:\.\w+)?)?", re.I)
_WORD = re.compile(r"\w+")


def page_role(snapshot: Snapshot, url: str = "", text: Passages | None = None) -> Role:
    """Without `url` it cannot know a search. A snapshot may have a title alone."""
    text = text or Passages(snapshot)
    if _search(url, snapshot.title, text.everything[:_OPENING_PASSAGES]):
        return "results"
    if role := _obstacle(snapshot, text):
        return role
    return "home" if _is_hub(url, text.everything) else "content"


def typed_search(url: str, title: str) -> str:
    """What was searched for, given the address and title of a page of results, or ""."""
    shown = _plain(title)
    guesses = _possible_searches(url)
    ranked = sorted(guesses, key=lambda guess: (not _echoes(shown, guess[0]), not guess[1]))
    return next((text for text, is_named in ranked if is_named or _echoes(shown, text)), "")


def _possible_searches(url: str) -> list[tuple[str, bool]]:
    """Each text in the address, and whether its place there says that it is a search."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return []
    fields = parse_qsl(parts.query) + parse_qsl(parts.fragment.rpartition("?")[2])
    found = [(value, bool(_SEARCH_PARAMETER.fullmatch(name))) for name, value in fields]
    if in_path := _SEARCH_PATH.search(parts.path):
        found.append((unquote_plus(in_path[1]), False))
    return [
        (" ".join(text.split()), is_named)
        for text, is_named in found
        if len(text) <= _LONGEST_SEARCH and _WORD.search(text) and (is_named or not text.isdigit())
    ]


def _search(url: str, title: str, opening: list[Passage]) -> bool:
    """Two of three must hold: the address names a search, the title repeats it, the page says so.

    A result keeps its search in its address, and may have those words in its title among others.
    """
    if not (guesses := _possible_searches(url)):
        return False
    shown = _plain(title)
    is_announced = bool(phrases.RESULTS_TITLE.search(shown))
    lines = (_plain(passage.text) for passage in opening if passage.size <= _LONGEST_HEADING)
    counts = [line for line in lines if phrases.RESULTS_LINE.search(line)]
    is_search_path = "search" in url.partition("?")[0].lower()
    for text, is_named in guesses:
        is_echoed = _echoes(shown, text)
        is_title = is_echoed and _is_most_of(shown, text)
        if is_named and (is_announced or is_title or (is_search_path and (is_echoed or counts))):
            return True
        if (is_echoed and is_announced) or (is_title and (counts or is_search_path)):
            return True
        if any(_echoes(line, text) for line in counts) and (is_named or is_echoed):
            return True
    return False


def _echoes(shown: str, search: str) -> bool:
    words = _WORD.findall(_plain(search))
    if search.isascii():
        return len(search) > 1 and set(words) <= set(_WORD.findall(shown))
    return all(word in shown for word in words)


def _is_most_of(title: str, search: str) -> bool:
    """Whether a part of the title is the search, with at most "at" and an engine's name more."""
    wanted = _WORD.findall(_plain(search))
    parts = [title, *_TITLE_SEPARATOR.split(title)]
    return any(
        words[: len(wanted)] == wanted and words[len(wanted) :][:1] in ([], ["at"])
        for words in map(_WORD.findall, parts)
    )


def _obstacle(snapshot: Snapshot, page: Passages) -> Role | None:
    title = _plain(snapshot.title)
    headings = [
        _plain(passage.text)
        for passage in page.everything[:_OPENING_PASSAGES]
        if passage.size <= _LONGEST_HEADING and "h1" in passage.runs[0][1]
    ]
    names = [
        part.strip(" .!…。") for text in (title, *headings) for part in _TITLE_SEPARATOR.split(text)
    ]
    own = [passage for passage in page.main if 2 * passage.linked <= passage.size]
    size = sum(passage.size for passage in own)
    # A site may fill its page for dead links with teasers, but no article is called this.
    if any(map(phrases.DEAD_PAGE_NAME.fullmatch, _TITLE_SEPARATOR.split(title))):
        return "error"
    if size > 2 * _MOST_TEXT_UNDER_NAME:
        return None
    if any(map(phrases.CONSENT_NAME.fullmatch, names)):
        return "wall"
    if size > _MOST_TEXT_UNDER_NAME:
        return None
    text = _plain(" ".join(passage.text for passage in own))
    prominent = " ".join(headings)
    kinds: tuple[tuple[Role, re.Pattern[str], re.Pattern[str]], ...] = (
        ("wall", phrases.WALL_NAME, phrases.WALL),
        ("error", phrases.ERROR_NAME, phrases.ERROR),
    )
    for role, name, phrase in kinds:
        if any(map(name.fullmatch, names)):
            return role
        # A title alone may be that of a question about the error.
        if own and size <= _MOST_TEXT_UNDER_HEADING and phrase.search(f"{title} {prominent}"):
            return role
        if size <= _MOST_TEXT_AROUND_PHRASE and phrase.search(text):
            return role
    if size <= _MOST_TEXT_UNDER_HEADING and _asks_for_password(snapshot):
        return "wall" if phrases.LOG_IN.search(f"{title} {prominent}") else None
    return None


def _asks_for_password(snapshot: Snapshot) -> bool:
    return any(node.tag == "input" and node.get("type") == "password" for node in snapshot.nodes)


def _is_hub(url: str, everything: list[Passage]) -> bool:
    """A site's front page that leads on to others, or any page that is little but links."""
    links = sum(2 * passage.linked > passage.size for passage in everything)
    address, _, query = url.partition("#")[0].partition("?")
    path = address.partition("://")[2].partition("/")[2]
    is_front = url.startswith("http") and not query and _FRONT_PATH.fullmatch(path)
    if is_front and links >= _LEAST_LINKS_OF_HOME:
        return True
    linked, size = sum(p.linked for p in everything), sum(p.size for p in everything)
    has_prose = any(p.size - p.linked > _MOST_TEXT_AROUND_PHRASE / 2 for p in everything)
    return links >= _LEAST_LINKS_OF_LISTING and linked > _LINKED_IN_LISTING * size and not has_prose


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).replace("’", "'").casefold().split())
