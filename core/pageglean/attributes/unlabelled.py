"""Values that a page shows without a label: its subject's name, a price, an address."""

import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from pageglean.attributes.finding.page import FACTS_HEADING, Page
from pageglean.attributes.words import key_of, squeeze
from pageglean.page.blocks_hints import Hint
from pageglean.page.blocks_separators import CURRENCY_SIGNS
from pageglean.page.blocks_tree import Bools

# A start and an end in the page's joined text.
Stretch = tuple[int, int]

_LONGEST_NAME = 220
_MOST_HEADINGS = 60
_LINES_BEFORE, _LINES_AFTER = 6, 40
_MOST_FREE_LINES = 12
_LONGEST_FREE_LINE = 90
_CHROME = (Hint.NAVIGATION | Hint.FOOTER | Hint.CODE | Hint.PREFORMATTED).value
_NOT_THE_PRICE = Hint.STRUCK.value | _CHROME
_TITLE_PARTS = re.compile(r"\s+[-–—|:·•»]\s+|\s*[|｜]\s*|: ")
_NO_NAME = re.compile(
    r"^(?:about|welcome|home|contact|company|how|why|what|top|会社|企業)|[?？。]$"
)
_GAP = r"[\s\x1f]{0,3}"
_AMOUNT = r"\d[\d,]{0,14}(?:\x1f?\.\x1f?\d\d?)?"
_PRICE = re.compile(
    rf"(?:[A-Z]{{1,2}}\$|[{CURRENCY_SIGNS}]|(?:USD|EUR|GBP|AED|CHF|Rs\.?)){_GAP}{_AMOUNT}"
    rf"|(?<![\d,.]){_AMOUNT}{_GAP}(?:万?円|€)"
)
_NOT_A_PRICE = re.compile(
    r"\b(?:save|off|over|under|above|orders?|shipping|delivery|payments?|installments?|was|mo)\b"
    r"|送料|以上|割引|引き|ポイント",
    re.IGNORECASE,
)
_ADDRESS = re.compile(
    r"〒 ?\d{3}[-−－]\d{4}\s*\S{2,3}[都道府県]"
    r"|^\S{2,3}[都道府県]\S{1,8}[市区町村].{0,20}\d"
    r"|^\d{1,5} [^,]{3,40},.{2,40}\b[A-Z]{2},? \d{5}\b"
    r"|, [A-Z][a-z]+,? [A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b"
)


def headline(page: Page) -> tuple[int, int] | None:
    """The blocks of the heading that best matches the page's title."""
    snapshot, blocks = page.snapshot, page.blocks
    titles = [snapshot.title[:500], snapshot.metadata.get("og:title", "")[:500]]
    whole = [squeeze(title) for title in titles]
    parts = [[squeeze(part) for part in _TITLE_PARTS.split(title)] for title in titles]
    site = squeeze(snapshot.metadata.get("og:site_name", ""))
    longest_parts = {max(split, key=len) for split in parts} | {split[0] for split in parts}
    best, best_score = None, 1.5
    for first, stop in _possible_headlines(page, " ".join(titles)):
        text = squeeze(" ".join(blocks.texts[first:stop]))
        if len(text) < 2 or len(text) > _LONGEST_NAME:
            continue
        hints = Hint(blocks.hints.item(first))
        matches = [len(text) / len(title) for title in whole if text in title]
        matches += [len(p) / len(text) for p in longest_parts if len(p) > 3 and p in text]
        score = 2 * (Hint.TITLE in hints) + 0.6 * (Hint.HEADING in hints)
        score += 0.5 + 1.5 * max(matches) if matches else 0
        score -= 3 * (text == site) + 1.2 * (Hint.LINK in hints) + 2 * bool(hints & _CHROME)
        if score > best_score:
            best, best_score = (first, stop), score
    return best


def _possible_headlines(page: Page, titles: str) -> Iterator[tuple[int, int]]:
    blocks = page.blocks
    lines = np.unique(blocks.line[page.own["in title"]]).tolist()[:_MOST_HEADINGS]
    lines += np.unique(blocks.line[page.own["in heading"]]).tolist()[:_MOST_HEADINGS]
    for line in dict.fromkeys(lines):
        first, stop = blocks.line_starts[line : line + 2].tolist()
        yield first, min(stop, first + 8)
    for block, text in enumerate(blocks.texts[:1500]):
        if len(text) > 5 and text in titles:
            yield block, block + 1


def is_a_name(text: str) -> bool:
    """Not a question, a sentence, or a heading such as `Company profile`."""
    key = key_of(text)
    is_generic = len(key.split()) <= 3 and len(key) < 22 and FACTS_HEADING.search(key)
    return not is_generic and not _NO_NAME.search(text.casefold())


def find_price(page: Page, near: int, is_free: Bools, amount: str) -> Stretch | None:
    """The first price after block `near`. If the markup gave an `amount`, only that one."""
    blocks = page.blocks
    wanted = _digits(amount)
    line = blocks.line.item(near)
    reach = _LINES_AFTER * (3 if wanted else 1)
    last_line = len(blocks.line_starts) - 2
    lines = [*range(line, min(line + reach, last_line) + 1)]
    lines += range(line - 1, max(line - _LINES_BEFORE, 0) - 1, -1)
    for number in lines:
        first, stop = blocks.line_starts[number : number + 2].tolist()
        start, end = blocks.extent(first, stop)
        if page.size_before[stop] - page.size_before[first] > _LONGEST_FREE_LINE:
            continue
        for match in _PRICE.finditer(blocks.text, start, end):
            block = int(blocks.start.searchsorted(match.start(), "right")) - 1
            digits = _digits(match[0])
            if blocks.hints[block] & _NOT_THE_PRICE or not digits or wanted not in ("", digits):
                continue
            if wanted or not _NOT_A_PRICE.search(blocks.text, start, end):
                # A price with a label is a pair already.
                return match.span() if is_free[block] else None
    return None


def _digits(price: str) -> str:
    """The whole units, since pages and markup write the cents in many ways."""
    return re.sub(r"\D", "", re.sub(r"[.,]\x1f?\d\d?0*\D*$(?<!\d{3})|\.0+$", "", price)).lstrip("0")


def free_lines(page: Page, near: int, is_free: Bools) -> list[Stretch]:
    """Short lines just under block `near` that are part of no pair."""
    blocks, stretches = page.blocks, []
    line = blocks.line.item(near)
    starts = blocks.line_starts[line + 1 : line + 2 + _MOST_FREE_LINES].tolist()
    for first, stop in pairwise(starts):
        size = page.size_before[stop] - page.size_before[first]
        is_plain = not blocks.hints[first] & (_CHROME | Hint.CONTROL.value)
        if size <= _LONGEST_FREE_LINE and is_plain and is_free[first:stop].all():
            stretches.append(blocks.extent(first, stop))
    return stretches


def is_an_address(text: str) -> bool:
    return _ADDRESS.search(text) is not None


def find_text(page: Page, near: int, text: str) -> int | None:
    """A block near the headline that shows exactly this text."""
    blocks, wanted = page.blocks, text.casefold()
    for block in range(max(near - _LINES_BEFORE, 0), min(near + 2 * _LINES_AFTER, len(blocks))):
        if blocks.texts[block].casefold() == wanted and not blocks.hints[block] & _CHROME:
            return block
    return None
