"""What the readers of every language give."""

from typing import NamedTuple


class Word(NamedTuple):
    term: str
    """What is compared: a base form, a stem, or the English noun that names the same concept."""
    spelling: str
    """What is shown to the user."""
    is_noun: bool = True
    is_compound: bool = False


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())
