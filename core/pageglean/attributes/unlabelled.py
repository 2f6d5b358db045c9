"""Values that a page shows without a label: its subject's name, an address."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from pageglean.attributes.finding.page import FACTS_HEADING
from pageglean.attributes.pair import Pair
from pageglean.attributes.words import key_of, squeeze
from pageglean.page.blocks import Blocks
from pageglean.page.blocks_hints import Hint
from pageglean.page.blocks_separators import CURRENCY_SIGNS
from pageglean.page.blocks_tree import Bools

# A start and an end in the page's joined text.
Stretch = tuple[int, int]

_LONGEST_NAME = 220
_LONGEST_HEADING = 80
_LINES_ABOVE_PAIRS = 3
_MOST_HEADINGS = 60
_MOST_NAME_BLOCKS = 8
_BLOCKS_SEARCHED = 1500
_LINES_BEFORE, _LINES_AFTER = 6, 40
_MOST_FREE_LINES = 12
_LONGEST_FREE_LINE = 90
_CHROME = (Hint.NAVIGATION | Hint.FOOTER | Hint.CODE | Hint.PREFORMATTED).value
_TITLE, _HEADING, _LINK = Hint.TITLE.value, Hint.HEADING.value, Hint.LINK.value
_TITLE_PARTS = re.compile(r"\s+[-–—|:·•»]\s+|\s*[|｜]\s*|: ")
# The heading of a part of a site, or a sentence.
_NO_NAME = re.compile(
    r"^(?:about|welcome|home|contact|company|how|why|what|top)\b|^(?:会社|企業)"
    r"|^(?:staff|cast|goods|products?|news|calendar|events?|shop|menu|team|members?)\b.{0,6}$"
    r"|[?？。!！]$|^\w+: \w+ \w+ \w+ |[、を]|について|した|です|ます|まとめ|\bbest\b"
)
_SECTION = re.compile(
    r"access|location|hours|contact|price|summary|description|ingredients|schedule|plan|info|data"
    r"|アクセス|案内|料金|時間|内容|材料|募集|連絡|問い?合|所在地|地図|日程|一覧|項目|条件"
)
_ONLY_A_SECTION = re.compile(
    rf"[おご]?(?:{_SECTION.pattern}|outline|overview|profile|goods|概要)(?:s| us|わ?せ)?"
)
_NAME_LABEL = re.compile(
    "(?:product |company )?name|名称|名前|商号|(?:会?社|法人|商品|製品|店舗?|氏|物件)名"
)
_PRICE = re.compile(rf"[{CURRENCY_SIGNS}]|\d万?円")
_ADDRESS = re.compile(
    r"〒 ?\d{3}[-−－]\d{4}\s*\S{2,3}[都道府県]"
    r"|^\S{2,3}[都道府県]\S{1,8}[市区町村].{0,20}\d"
    r"|^\d{1,5} [^,]{3,40},.{2,40}\b[A-Z]{2},? \d{5}\b"
    r"|, [A-Z][a-z]+,? [A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b"
)


def headline(blocks: Blocks) -> tuple[int, int] | None:
    """The blocks of the heading that best matches the page's title."""
    snapshot = blocks.snapshot
    titles = [snapshot.title[:500], snapshot.metadata.get("og:title", "")[:500]]
    whole = [squeeze(title) for title in titles]
    parts = [[squeeze(part) for part in _TITLE_PARTS.split(title)] for title in titles]
    site = squeeze(snapshot.metadata.get("og:site_name", ""))
    longest_parts = {max(split, key=len) for split in parts} | {split[0] for split in parts}
    best, best_score = None, 1.5
    for first, stop in _possible_headlines(blocks, " ".join(titles)):
        text = squeeze(" ".join(blocks.texts[first:stop]))
        if len(text) < 2 or len(text) > _LONGEST_NAME:
            continue
        hints = blocks.hints.item(first)
        matches = [len(text) / len(title) for title in whole if text in title]
        matches += [len(p) / len(text) for p in longest_parts if len(p) > 3 and p in text]
        score = 2 * bool(hints & _TITLE) + 0.6 * bool(hints & _HEADING)
        score += 0.5 + 1.5 * max(matches) if matches else 0
        score -= 3 * (text == site) + 1.2 * bool(hints & _LINK) + 2 * bool(hints & _CHROME)
        if score > best_score:
            best, best_score = (first, stop), score
    return best and _whole_heading(blocks, *best)


def _whole_heading(blocks: Blocks, first: int, stop: int) -> tuple[int, int]:
    """The page's title may have only a part of the name, which a colon or a line break ends."""
    tree = blocks.tree
    if not blocks.hints[first] & Hint.HEADING.value:
        return first, stop
    heading = tree.nearest(tree.hints & Hint.HEADING.value > 0).item(blocks.node[first])
    whole = blocks.first_in.item(heading), blocks.stop_in.item(heading)
    is_short = whole[1] - whole[0] <= 4 and _width(blocks, *whole) <= _LONGEST_HEADING
    return whole if is_short else (first, stop)


def _width(blocks: Blocks, first: int, stop: int) -> int:
    """In Latin characters. A Japanese one counts as two."""
    text = " ".join("".join(blocks.texts[first:stop]).split())
    return (len(text) + len(text.encode(errors="replace"))) // 2


def _possible_headlines(blocks: Blocks, titles: str) -> Iterator[tuple[int, int]]:
    lines = np.unique(blocks.line[blocks.hints & _TITLE > 0]).tolist()[:_MOST_HEADINGS]
    lines += np.unique(blocks.line[blocks.hints & _HEADING > 0]).tolist()[:_MOST_HEADINGS]
    for line in dict.fromkeys(lines):
        first, stop = blocks.line_starts[line : line + 2].tolist()
        yield first, min(stop, first + _MOST_NAME_BLOCKS)
    for block, text in enumerate(blocks.texts[:_BLOCKS_SEARCHED]):
        if len(text) > 5 and text in titles:
            yield block, block + 1


def named_in_markup(blocks: Blocks, name: str) -> tuple[int, int] | None:
    """The blocks that show the name which the markup gives, if it is in no link or menu."""
    wanted = squeeze(name)
    opening = name[:4].casefold()
    for first, text in enumerate(blocks.texts[:_BLOCKS_SEARCHED]):
        if text[:4].casefold() == opening and not blocks.hints[first] & (_CHROME | Hint.LINK):
            for stop in range(first + 1, min(first + _MOST_NAME_BLOCKS, len(blocks)) + 1):
                if squeeze(" ".join(blocks.texts[first:stop])) == wanted:
                    return first, stop
    return None


def heading_above(blocks: Blocks, block: int, is_free: Bools) -> tuple[int, int] | None:
    """A heading that stands right above the first pair, at `block`, and reads as a name."""
    line = blocks.line.item(block)
    for above in range(line - 1, max(line - 1 - _LINES_ABOVE_PAIRS, -1), -1):
        first, stop = blocks.line_starts[above : above + 2].tolist()
        hints = blocks.hints.item(first)
        if hints & Hint.HEADING.value and not hints & _CHROME and is_free[first:stop].all():
            text = blocks.shown(*blocks.extent(first, stop))
            is_name = len(text) <= _LONGEST_HEADING and is_a_name(text)
            return (first, stop) if is_name and not _SECTION.search(key_of(text)) else None
    return None


def labelled_name(pairs: Sequence[Pair]) -> str:
    """The name of the page's one subject, if a label gives it."""
    labelled = (pair for pair in pairs if pair.origin == "page")
    names = {pair.value for pair in labelled if _NAME_LABEL.fullmatch(key_of(pair.attribute))}
    name = names.pop().partition("\n")[0] if len(names) == 1 else ""
    return name if len(name) <= _LONGEST_NAME else ""


def heads_a_section(text: str) -> bool:
    """`Outline` or `Contact us` names nothing, whatever the page is about."""
    return _ONLY_A_SECTION.fullmatch(key_of(text)) is not None


def is_a_name(text: str) -> bool:
    """Not a question, a sentence, or a heading such as `Company profile`."""
    key = key_of(text)
    is_generic = len(key.split()) <= 3 and len(key) < 22 and FACTS_HEADING.search(key)
    return not is_generic and not _NO_NAME.search(text.casefold())


def free_lines(blocks: Blocks, near: int, is_free: Bools) -> list[Stretch]:
    """Short lines just under block `near` that are part of no pair, and no price or sentence."""
    stretches = []
    line = blocks.line.item(near)
    starts = blocks.line_starts[line + 1 : line + 2 + _MOST_FREE_LINES].tolist()
    for first, stop in pairwise(starts):
        is_plain = not blocks.hints[first] & (_CHROME | Hint.CONTROL.value)
        is_short = (
            stop - first <= _MOST_NAME_BLOCKS and _width(blocks, first, stop) <= _LONGEST_FREE_LINE
        )
        if is_plain and is_short and is_free[first:stop].all():
            start, end = blocks.extent(first, stop)
            if not _PRICE.search(blocks.text, start, end) and blocks.text[end - 1] not in "。!！":
                stretches.append((start, end))
    return stretches


def is_an_address(text: str) -> bool:
    return _ADDRESS.search(text) is not None


def find_text(blocks: Blocks, near: int, text: str) -> int | None:
    """A block near the headline that shows exactly this text."""
    wanted = text.casefold()
    for block in range(max(near - _LINES_BEFORE, 0), min(near + 2 * _LINES_AFTER, len(blocks))):
        if blocks.texts[block].casefold() == wanted and not blocks.hints[block] & _CHROME:
            return block
    return None
