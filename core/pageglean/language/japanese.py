"""Japanese words and their parts of speech, from MeCab where it loads and janome elsewhere."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

JAPANESE_CHARACTER = re.compile("[ぁ-ヿ㐀-鿿々ｦ-ﾟ]")
# MeCab stops at a NUL, fails on a lone surrogate and is quadratic in an unbroken run.
_CHUNK = re.compile(r"[^\x00\ud800-\udfff。\n]{1,500}。?")


class Token(NamedTuple):
    surface: str
    features: str
    """IPADIC's comma-separated fields: four of part of speech, two of inflection, the base form."""


Tagger = Callable[[str], Iterator[Token]]


def tokens(text: str) -> Iterator[Token]:
    """The tokens of `text`, without its white space."""
    tag = _tagger()
    for chunk in _CHUNK.findall(text):
        yield from (token for token in tag(chunk) if not token.surface.isspace())


def mecab_tagger() -> Tagger:
    import fugashi
    import ipadic

    mecab = fugashi.GenericTagger(ipadic.MECAB_ARGS)
    # A node is only valid until the next call, so each is read at once.
    return lambda text: iter([Token(node.surface, node.feature_raw) for node in mecab(text)])


def janome_tagger() -> Tagger:
    from janome.tokenizer import Tokenizer

    janome = Tokenizer()
    return lambda text: (
        Token(t.surface, f"{t.part_of_speech},{t.infl_type},{t.infl_form},{t.base_form}")
        for t in janome.tokenize(text)
        if not isinstance(t, str)
    )


@cache
def _tagger() -> Tagger:
    try:
        return mecab_tagger()
    except (ImportError, RuntimeError):
        return janome_tagger()
