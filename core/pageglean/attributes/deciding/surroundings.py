"""Where a piece of text stands, as seen from the page's headline."""

import math
import re
from bisect import bisect_left
from functools import cached_property, lru_cache

import numpy as np

from pageglean.attributes.deciding.compact_text import CompactText, Stretch
from pageglean.page.blocks import Blocks
from pageglean.page.blocks_hints import Hint
from pageglean.page.blocks_separators import NEW_LINE
from pageglean.page.snapshot import Snapshot

_BUYING = re.compile(
    r"add to (?:my |shopping )?(?:cart|bag|basket|trolley)|buy (?:it )?now|pre-?order|sold out"
    r"|in den (?:waren|einkaufs)|ajouter au panier|añadir a|agregar al|adicionar ao|comprar"
    r"|aggiungi al|acquista|in winkel|do koszyka|do košíka|varukorg"
    r"|カートに|かごに|カゴに|購入|加入購物|加入购物|立即購|立即购"
)
_OTHERS = re.compile(
    r"related|similar|also (?:like|bought|viewed)|recommend|you m(?:ay|ight)|recently|accessor"
    r"|more (?:from|like|recipes)|bought together|popular|trending|best ?sell|nearby|comments?\b"
    r"|pairs? (?:well|with)|complete the|ähnlich|aussi|similaires|también|relacionad|semelhantes"
    r"|correlati|simili|podobn"
    r"|関連|おすすめ|オススメ|ランキング|この商品を|最近|人気|推荐|推薦|也喜欢|相关"
)
_REVIEWS = re.compile("review|rating|question|avis|bewertung|レビュー", re.IGNORECASE)
_STRUCK_TAGS = ("del", "s", "strike")
_STRUCK_CLASS = re.compile(r"(?<![\w:-])line-through|a-text-strike|strike-?through(?![\w-])")
_NEVER_ABOUT_IT = (Hint.NAVIGATION | Hint.FOOTER | Hint.CODE).value
_SELDOM_ABOUT_IT = (Hint.NAMED_OTHERS | Hint.NAMED_COMMENTS | Hint.NAMED_MENU | Hint.LINK).value
_DOUBTED = 0.45
_BESIDE = 10
_LONGEST_BUTTON = 30
_LONGEST_LABEL = 30
_LARGEST_CARD, _SHORTEST_NAME = 12, 10
_FAR = 200


class Surroundings(CompactText):
    def __init__(self, snapshot: Snapshot, blocks: Blocks, headline: int) -> None:
        """`headline` is its first block."""
        super().__init__(blocks)
        self.blocks, self.headline = blocks, headline
        self.titles = f"{snapshot.title[:300]} {snapshot.metadata.get('og:title', '')[:300]}"
        self.description = snapshot.metadata.get("description", "")[:300]
        self.declared_language = snapshot.language
        self._lines: list[int] = blocks.line.tolist()
        self._line_starts: list[int] = blocks.line_starts.tolist()
        self._line: int = self._lines[headline]
        self._holders = _with_ancestors(snapshot, blocks.node.item(headline))

    def reach(self, before: int, after: int, longest: int) -> Stretch:
        """The text from some lines before the headline to some after it."""
        blocks = self.blocks
        lines = np.array([self._line - before, self._line + after])
        start, end = self.extent(*blocks.line_starts.take(lines, mode="clip").tolist())
        at = self.extent(self.headline, self.headline + 1)[0]
        return max(start, at - longest // 4), min(end, at + longest)

    def line_around(self, block: int) -> Stretch:
        line = self._lines[block]
        return self.extent(self._line_starts[line], self._line_starts[line + 1])

    def lines_from_headline(self, block: int) -> int:
        return self._lines[block] - self._line

    def holds_headline(self, element: int) -> bool:
        return element in self._holders

    def remoteness(self, block: int) -> float:
        """From 0, where a block and the headline have an element to themselves, to 1."""
        blocks, element = self.blocks, self.blocks.element.item(block)
        while element not in self._holders:
            element = blocks.tree.nodes[element].parent
        shared = blocks.stop_in.item(element) - blocks.first_in.item(element)
        return math.log1p(shared) / math.log1p(len(blocks))

    def own_hints(self, block: int) -> int:
        """Without those that the headline has too, which describe the page and not a part."""
        return int(self.blocks.hints.item(block) & ~self._shared_hints)

    def trust(self, block: int) -> float:
        """From 1 for the page's own text, down to 0 for its menus and its other offers."""
        hints = self.own_hints(block)
        if hints & _NEVER_ABOUT_IT or self.is_under_others(block):
            return 0
        if not hints & _SELDOM_ABOUT_IT:
            return 1
        # Beside the headline, a `slider` is more likely the subject's own gallery.
        is_beside = abs(self.lines_from_headline(block)) <= _BESIDE and not hints & Hint.LINK.value
        return 2 * _DOUBTED if is_beside else _DOUBTED

    def is_struck(self, block: int) -> bool:
        nodes, element = self.blocks.tree.nodes, self.blocks.element.item(block)
        for _ in range(4):
            node = nodes[element]
            if node.tag in _STRUCK_TAGS or node.has("struck"):
                return True
            if _is_struck_by(node.get("class")):
                return True
            element = max(node.parent, 0)
        return False

    def is_in_card(self, block: int) -> bool:
        """Whether it shares a small element with a picture and a linked name, as an advert does."""
        blocks, element = self.blocks, self.blocks.element.item(block)
        while not self.holds_headline(element):
            first, stop = blocks.first_in.item(element), blocks.stop_in.item(element)
            if stop - first > _LARGEST_CARD:
                break
            has_picture = self._pictures.find(1, element, blocks.tree.last.item(element) + 1) >= 0
            if has_picture and any(map(self.is_linked_name, range(first, stop))):
                return True
            element = blocks.tree.parent.item(element)
        return False

    def closes_with_previous(self, block: int) -> bool:
        """Whether an element holds the block and the one before it, and not the one after it."""
        blocks, element = self.blocks, self.blocks.element.item(block)
        while element and blocks.stop_in.item(element) - blocks.first_in.item(element) < 2:
            element = blocks.tree.parent.item(element)
        return bool(blocks.stop_in.item(element) == block + 1)

    def names_around(self, block: int) -> str:
        """The class names and properties of the block's element and of its parent."""
        nodes = self.blocks.tree.nodes
        element = nodes[self.blocks.element.item(block)]
        both = element, nodes[max(element.parent, 0)]
        return " ".join(
            node.get(name) for node in both for name in ("class", "itemprop", "property")
        )

    def is_linked_name(self, block: int) -> bool:
        text = self.blocks.texts[block]
        is_link = block != self.headline and self.blocks.hints[block] & Hint.LINK.value
        return bool(is_link and len(text) > _SHORTEST_NAME and not _REVIEWS.search(text))

    def words_before(self, position: int, earliest: int) -> str:
        """The start of its line, or else the short line above."""
        earlier, _, own = self.text[max(position - 80, earliest) : position].rpartition(NEW_LINE)
        # A line that ends an earlier amount's words is no label.
        above = earlier.rpartition(NEW_LINE)[2] if NEW_LINE in earlier else ""
        has_words = any(map(str.isalpha, own))
        words = own if has_words or len(above.strip()) > _LONGEST_LABEL else above
        return " ".join(words.split())

    def lines_from_button(self, block: int) -> int:
        """A price stands above the button that buys, so lines below one count double."""
        line = self._lines[block]
        at = bisect_left(self.buttons, line)
        near = self.buttons[max(at - 1, 0) : at + 1]
        return min([_FAR, *(b - line if b >= line else 2 * (line - b) for b in near)])

    def is_under_others(self, block: int) -> bool:
        """Whether it follows a heading such as `You may also like`, within that one's section."""
        return bool(self._others[block])

    @cached_property
    def buttons(self) -> list[int]:
        """The lines that say `Add to cart`."""
        blocks = self.blocks
        short = np.flatnonzero(blocks.end - blocks.start <= _LONGEST_BUTTON)
        near = short[abs(blocks.line[short] - self._line) < _FAR].tolist()
        return [self._lines[block] for block in near if _says_buy(blocks.texts[block])]

    @cached_property
    def _pictures(self) -> bytes:
        return self.blocks.tree.has_tag(("img",)).tobytes()

    @cached_property
    def _shared_hints(self) -> int:
        blocks = self.blocks
        own = (Hint.HEADING | Hint.BOLD | Hint.LINK | Hint.NAMED_PRICE).value
        return int(blocks.hints.item(self.headline) & ~own)

    @cached_property
    def _others(self) -> bytes:
        blocks, is_under = self.blocks, np.zeros(len(self.blocks), np.bool_)
        for block in np.flatnonzero(blocks.hints & Hint.HEADING.value)[:_FAR].tolist():
            text = blocks.texts[block]
            if block != self.headline and len(text) < 60 and _OTHERS.search(text.lower()):
                element = blocks.element.item(block)
                while element and blocks.stop_in[element] - block < 4:
                    element = blocks.tree.parent.item(element)
                stop = blocks.stop_in.item(element)
                if self.holds_headline(element):
                    stop = self._next_heading(block)
                is_under[block + 1 : stop] = True
        return is_under.tobytes()

    def _next_heading(self, block: int) -> int:
        """The next of the same rank, where no element holds the section."""
        tree, boxes = self.blocks.tree, self.blocks.tree.box[self.blocks.node[block:]]
        same = np.flatnonzero((tree.tag[boxes] == tree.tag[boxes[0]]) & (boxes != boxes[0]))
        stop = block + int(same[0]) if len(same) else len(self.blocks)
        return min(stop, self.headline) if block < self.headline else stop


def _with_ancestors(snapshot: Snapshot, node: int) -> set[int]:
    found = {0}
    while node > 0:
        found.add(node)
        node = snapshot.nodes[node].parent
    return found


@lru_cache(maxsize=1024)
def _is_struck_by(classes: str) -> bool:
    return _STRUCK_CLASS.search(classes) is not None


@lru_cache(maxsize=4096)
def _says_buy(text: str) -> bool:
    return _BUYING.search(text.lower()) is not None
