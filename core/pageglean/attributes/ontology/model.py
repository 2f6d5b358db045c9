"""What is learned from tables."""

from functools import cache

from msgspec import Struct

from pageglean.attributes.model_files import MODELS, decode

LANGUAGES = ("en", "ja")


class Concept(Struct, array_like=True):
    """One attribute of a class, under all the names that tables give it."""

    name: str
    names: dict[str, int]
    """How many records use each name, by its key."""
    name_words: dict[str, int]
    value_words: dict[str, int]

    @property
    def frequency(self) -> int:
        return sum(self.names.values())


class Ontology(Struct, eq=False, omit_defaults=True):
    """A class of thing. Its concepts come commonest first."""

    kind: str
    records: int
    concepts: list[Concept]
    sentence_words: dict[str, int]
    lends_names: bool = True
    """Not if it was made from stored pages: their words must not outlive them on other pages."""


class Usage(Struct, array_like=True, gc=False):
    """How many records have a string as an attribute, and how many as a value."""

    as_attribute: float = 0
    as_value: float = 0


class Knowledge(Struct, eq=False):
    """All that the tables of one language taught."""

    ontologies: list[Ontology] = []
    strings: dict[str, Usage] = {}
    fragments: dict[str, float] = {}
    """The log-odds that a string with this fragment is an attribute and not a value."""
    traits: dict[str, float] = {}
    """The same for a table cell with this trait, such as being a `th` or holding a digit."""


def file_name(language: str) -> str:
    return f"ontologies-{language}.json.gz"


@cache
def starter_knowledge(language: str) -> Knowledge:
    return decode((MODELS / file_name(language)).read_bytes(), Knowledge)
