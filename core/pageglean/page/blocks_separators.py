"""The kind of each character of a page's text: what separates blocks, and what fills them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from enum import IntFlag, auto
from itertools import chain

import numpy as np
from numpy.typing import NDArray

# Written into the text where tags stood. Python counts both as white space.
NEW_LINE = "\x1e"
NEW_ELEMENT = "\x1f"


class Kind(IntFlag):
    LINE = auto()
    ELEMENT = auto()
    COLON = auto()
    OPENING = auto()
    CLOSING = auto()
    BULLET = auto()
    DASH = auto()
    BAR = auto()
    WIDE_SPACE = auto()
    GAP = auto()
    """A plain space that may stand between a label and its value."""
    SPACE = auto()
    LOWER = auto()
    UPPER = auto()
    DIGIT = auto()
    HIRAGANA = auto()
    KATAKANA = auto()
    KANJI = auto()
    STOP = auto()
    COMMA = auto()
    CURRENCY = auto()
    BRACKET = auto()
    SYMBOL = auto()


SEPARATORS = Kind.SPACE.value - 1
JAPANESE = (Kind.HIRAGANA | Kind.KATAKANA | Kind.KANJI).value
LETTERS = (Kind.LOWER | Kind.UPPER).value | JAPANESE
CURRENCY_SIGNS = "$£€¥￥₹₩₽＄"


def _kinds_by_code_point() -> NDArray[np.int32]:
    table = np.full(0x20001, Kind.LOWER.value, np.int32)
    ranges = {
        Kind.SYMBOL: "\0¿ \u2000\u2bff \u3000\u303f \ue000\uf8ff \ufe00\uff65 \uffe0\uffff"
        " \U0001f000\U0001ffff",
        Kind.SPACE: "\x1c\x1d \x85\x85 \u1680\u1680 \u2000\u200b \u2028\u2029 \u205f\u2060",
        Kind.LOWER: "az ａｚ",
        Kind.UPPER: "AZ ÀÞ ＡＺ ΑΩ АЯ",
        Kind.DIGIT: "09 ０９",
        Kind.HIRAGANA: "ぁゟ",
        Kind.KATAKANA: "ァヿ ｦﾟ",
        Kind.KANJI: "㐀鿿 々々 \U00020000\U00020000",
    }
    for kind, text in ranges.items():
        for ends in text.split(" "):
            table[ord(ends[0]) : ord(ends[1]) + 1] = kind.value
    characters = {
        Kind.LINE: NEW_LINE,
        Kind.ELEMENT: NEW_ELEMENT,
        Kind.COLON: ":：︰︓﹕",
        Kind.OPENING: "【〖",
        Kind.CLOSING: "】〗",
        Kind.BULLET: "•",
        Kind.DASH: "…‥⇒＝",
        Kind.BAR: "|｜│",
        Kind.WIDE_SPACE: "\u3000\u2003",
        Kind.SPACE: " \t\n\r\f\v\xa0\u200e\u200f\u202f\ufeff",
        Kind.STOP: ".!?。！？",
        Kind.COMMA: ",;、，；",
        Kind.CURRENCY: CURRENCY_SIGNS,
        Kind.BRACKET: "()（）[]「」『』",
        Kind.SYMBOL: "・×",
    }
    for kind, text in characters.items():
        table[[ord(character) for character in text]] = kind.value
    return table


_KINDS = _kinds_by_code_point()
_BLANK = r"[^\S\x1e]"
_JAPANESE = "[ぁ-ヶー㐀-鿿々]"
_BULLETS = "■□●○◆◇▼▽▶►★☆◎・･※✓✔*"
_TELEPHONE = "(?:TEL ?[/／&・] ?FAX|TEL|FAX|Tel|Fax|Phone|ＴＥＬ|ＦＡＸ|電話番号|電話)"
_NO_BREAK = r"[^:：\x1e\x1f]"


# Searching a text for a class of characters is slow, so patterns are tried only where these stand.
_COLONS, _BRACKETS, _DASHES = ":：", "(（", "-–—―=#/／·→"
_TELEPHONE_INITIALS, _SQUARE_BRACKETS = "TFPＴＦ電", "[［《〈＜<〔"
_BEFORE_NUMBERS = ")LXＬＸ話号"
_ANYWHERE, _AFTER_SPACE, _BEFORE_DIGIT = 1, 2, 4
_WHITE = (Kind.SPACE | Kind.LINE | Kind.ELEMENT | Kind.WIDE_SPACE).value


def _signs_by_code_point() -> NDArray[np.uint8]:
    table = np.zeros(0x10000, np.uint8)
    for place, signs in (
        (_ANYWHERE, _COLONS + _BRACKETS),
        (_AFTER_SPACE, _DASHES + _BULLETS + _TELEPHONE_INITIALS + _SQUARE_BRACKETS),
        (_BEFORE_DIGIT, _BEFORE_NUMBERS),
    ):
        table[[ord(sign) for sign in signs]] = place
    return table


_SIGNS = _signs_by_code_point()


class _Rule:
    """Each group of a match gets its kind. A match opens with a literal, or one of `openers`."""

    def __init__(self, pattern: str, kinds: list[Kind], openers: str = "") -> None:
        self.pattern, self.openers = re.compile(pattern), openers
        self.kinds = [kind.value for kind in kinds]


# Characters whose kind depends on their neighbours.
# Every pattern bounds its repeats, which keeps it linear.
_IN_CONTEXT = [
    # 10:30, 16:9, https:// and std::string
    _Rule(
        r"([:：])(?:(?<=\d.)(?=\d\d?(?!\d))|(?=//)|(?=:\w)|(?<=::)(?=\w))", [Kind.SYMBOL], _COLONS
    ),
    _Rule(rf"([{_DASHES}])(?<=\s.)(?=\s)", [Kind.DASH], _DASHES),
    # Input / output: 5 V
    _Rule(r"([/／])(?<=\s.)(?=\s[^:：/／\d\x1e\x1f]{1,24}+[:：])", [Kind.SYMBOL], "/／"),
    _Rule(rf"([{_BULLETS}])(?<=\s.)(?={_BLANK}{{0,40}}+[^\s★☆(（])", [Kind.BULLET], _BULLETS),
    _Rule(r"(\.\.\.\.*)", [Kind.DASH]),
    _Rule("(・・・*)", [Kind.DASH]),
    _Rule(r"(\xa0[ \xa0]*\xa0)", [Kind.WIDE_SPACE]),
    # Colour: red, Size: M
    _Rule(
        rf"[:：]{_BLANK}{{0,9}}+{_NO_BREAK}{{1,60}}?"
        rf"([,;、，/／(（])\s?[^\W\d][^:：,;、，/／(（\x1e\x1f]{{0,24}}(?=[:：])",
        [Kind.BAR],
        _COLONS,
    ),
    # Night Ferry (Director: Ann Porter)
    _Rule(r"([(（])[^\W\d][^:：()（）\x1e\x1f]{0,24}+[:：](?!//)", [Kind.BAR], _BRACKETS),
    # Height: 180 cm Weight: 70 kg
    _Rule(
        rf"[:：]{_BLANK}{{0,9}}+[^\s:：,;][^:：,;\x1e\x1f]{{0,60}}?"
        rf"(\s)(?:[A-Z][-A-Za-z]{{1,15}}(?: [a-z]{{2,12}}){{0,2}}|{_JAPANESE}{{1,8}}) ?(?=[:：])",
        [Kind.BAR],
        _COLONS,
    ),
    # Waist width 65 mm
    _Rule(
        rf"\x1e{_BLANK}{{0,80}}+[-•·*]?+ ?[A-Z][-A-Za-z.()]{{1,20}}+"
        rf"(?: [A-Za-z(][-A-Za-z.()]{{0,20}}+){{0,3}}+"
        rf"( )(?!(?:19|20)\d\d(?:[-–/]\d{{2,4}})?\)? [$£€]?\d)"
        rf"(?=[$£€]?\d[^:\x1e\x1f]{{0,30}}+\s{{0,80}}?\x1e)",
        [Kind.GAP],
    ),
    # Produced by Ann Porter
    _Rule(
        rf"\x1e{_BLANK}{{0,80}}+[A-Z][a-z]{{2,14}}+(?: (?:and|&) [A-Za-z]{{3,14}}+)?+"
        r"(?<=ed|en|de|ld) [Bb]y( )(?=[A-Z])",
        [Kind.GAP],
    ),
    # TEL.03-0000-0000 FAX 03-0000-0001
    _Rule(
        rf"[{_TELEPHONE_INITIALS}](?<=(\s).)(?<=(?={_TELEPHONE}([. ．] ?)[(+]?\d).)",
        [Kind.GAP, Kind.GAP],
        _TELEPHONE_INITIALS,
    ),
]
_IN_JAPANESE_CONTEXT = [
    # ［所在地］東京都
    _Rule(
        r"([\[［《〈＜<〔])(?<=\s.)[^\]］》〉＞>〕\x1e]{1,14}([\]］》〉＞>〕])",
        [Kind.OPENING, Kind.CLOSING],
        _SQUARE_BRACKETS,
    ),
    # 資本金 1,000万円
    _Rule(
        rf"\x1e{_BLANK}{{0,80}}+[■□●○◆◇・]?+ ?(?:[A-Z]{{0,4}}+{_JAPANESE}{{2,10}}+|[A-Z]{{2,4}}+)"
        rf"([ \t\xa0／/])(?!\w{{1,10}}+ ?[:：]|(?<=[/／])[^\W\d]{{2,6}}+[ \u3000]+\d)",
        [Kind.GAP],
    ),
    # 賃料〈月額〉, with its value after a colon, on the next line or in the next cell
    _Rule(
        rf"\x1e{_BLANK}{{0,80}}+[^\W\d][-\w]{{1,11}}+{_BLANK}{{0,9}}+([【\[［《〈＜〔])\w{{1,8}}+([】\]］》〉＞〕])"
        rf"{_BLANK}{{0,80}}+(?=[\x1e:：])",
        [Kind.BRACKET, Kind.BRACKET],
    ),
]
# 設　立 and 資 本 金 are padded to the width of longer labels.
_PADDED_LABEL = re.compile(
    rf"[\x1e\x1f【■●◆]\s{{0,80}}+((?:{_JAPANESE}[ \u3000\xa0]{{1,8}}+){{1,5}}{_JAPANESE})(?!\w)"
)


# TEL03-0000-0000 and Height (with lid)86mm have no character to part them.
_BEFORE_A_NUMBER = re.compile(rf"[{_BEFORE_NUMBERS}]\d(?:(?<=\).)|\d{{1,3}}[-(（－])")
_RUNS_INTO_A_NUMBER = re.compile(
    rf"(?:\s{_TELEPHONE}|\x1e[A-Z][A-Za-z ]{{2,24}}+\([A-Za-z ]{{1,20}}+\))\Z"
)
_LONGEST_RUN = 50


class Characters:
    """A text that ends with a new line, and the `Kind` of each of its characters."""

    def __init__(self, text: str) -> None:
        self._text = text
        codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32).astype(np.intp)
        self.kinds: NDArray[np.int32] = _KINDS.take(codes, mode="clip")
        self._places = self._places_of_signs(_SIGNS.take(codes, mode="clip"))
        has_japanese = bool(np.bitwise_or.reduce(self.kinds) & JAPANESE)
        for rule in _IN_CONTEXT + (_IN_JAPANESE_CONTEXT if has_japanese else []):
            self._apply(rule)
        for match in _PADDED_LABEL.finditer(text) if has_japanese else ():
            label = self.kinds[match.start(1) : match.end(1)]
            label[label & (Kind.WIDE_SPACE | Kind.GAP).value > 0] = Kind.SPACE.value

    def cuts_without_separator(self) -> list[int]:
        """Where a block begins although nothing stands between it and the one before."""
        cuts = (match.start() + 1 for match in self._matches(_BEFORE_A_NUMBER, _BEFORE_NUMBERS))
        search = _RUNS_INTO_A_NUMBER.search
        return [at for at in cuts if search(self._text, max(at - _LONGEST_RUN, 0), at)]

    def _places_of_signs(self, signs: NDArray[np.uint8]) -> dict[str, list[int]]:
        found = np.flatnonzero(signs > 0)
        context = _ANYWHERE + _AFTER_SPACE * (self.kinds[found - 1] & _WHITE > 0)
        context += _BEFORE_DIGIT * (self.kinds[found + 1] == Kind.DIGIT.value)
        places = defaultdict(list)
        for at in found[signs[found] & context > 0].tolist():
            places[self._text[at]].append(at)
        return places

    def _matches(self, pattern: re.Pattern[str], openers: str) -> Iterator[re.Match[str]]:
        if not openers:
            yield from pattern.finditer(self._text)
        done = 0
        for at in sorted(chain.from_iterable(filter(None, map(self._places.get, openers)))):
            if at >= done and (match := pattern.match(self._text, at)):
                done = match.end()
                yield match

    def _apply(self, rule: _Rule) -> None:
        for match in self._matches(rule.pattern, rule.openers):
            for group, kind in enumerate(rule.kinds, 1):
                start, end = match.span(group)
                if self._text[start] not in (NEW_LINE, NEW_ELEMENT):
                    self.kinds[start:end] = kind
