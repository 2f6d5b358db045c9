"""What a caller knows beyond the page and the shipped models."""

from collections.abc import Collection, Mapping, Sequence

from pageglean.attributes.ontology.model import Ontology


class Experience:
    """Knows nothing. Subclass it to pass on what other pages taught.

    Attributes are named by their keys, as `words.key_of` makes them.
    """

    def attribute_counts(self, language: str, keys: Collection[str]) -> Mapping[str, float]:
        """How many tables have each of these as an attribute."""
        return {}

    def ontologies(self, language: str) -> Sequence[Ontology]:
        """Classes of thing beside the starter ones."""
        return ()

    def learned_class(self, keys: Collection[str]) -> Ontology | None:
        """A class made for these attributes, when no ontology has most of them.

        It gives the page its kind, and names no pair in words that the page does not have.
        """
        return None

    def site_values(self) -> Mapping[str, Sequence[str]]:
        """For each attribute, its value on each other page of the same site that has it."""
        return {}
