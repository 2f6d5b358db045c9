"""The experience that comes of browsing: other pages' tables, and the site's earlier pages."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from apsw import Connection

from pageglean.attributes.ontology.classes import cluster
from pageglean.attributes.ontology.learning import FEWEST_RECORDS, attribute_keys, build_ontology
from pageglean.attributes.ontology.model import Ontology
from pageglean.attributes.words import key_of
from pageglean_host.attributes.learned_tables import closest_records, count_tables
from pageglean_host.attributes.own_ontologies import OwnOntologies
from pageglean_host.attributes.pairs import latest_pairs_of_site

_EARLIER_PAGES = 8
_MOST_EARLIER_PAIRS = 800


class Browsing(OwnOntologies):
    """The page's own earlier visits are left out, so that a revisit reads the same."""

    def __init__(self, db: Connection, site: str, page_id: int | None) -> None:
        self._db, self._site, self._page_id = db, site, page_id

    def attribute_counts(self, language: str, keys: Collection[str]) -> Mapping[str, float]:
        counts = dict(super().attribute_counts(language, keys))
        for key, count in count_tables(self._db, keys, self._site, self._page_id).items():
            counts[key] = counts.get(key, 0) + count
        return counts

    def learned_class(self, keys: Collection[str]) -> Ontology | None:
        records = closest_records(self._db, keys, self._page_id)
        if len(records) < FEWEST_RECORDS:
            return None
        largest = next(iter(cluster([attribute_keys(record) for record in records])), [])
        ontology = build_ontology("", [records[number] for number in largest])
        # The class is named in this page's own words, which outlive the pages that taught it.
        known = [key for concept in ontology.concepts for key in concept.names if key in keys]
        ontology.kind, ontology.lends_names = ", ".join(known[:2]), False
        return ontology

    def site_values(self) -> Mapping[str, Sequence[str]]:
        values: dict[str, dict[int, str]] = defaultdict(dict)
        for page_id, attribute, value in latest_pairs_of_site(
            self._db, self._site, self._page_id, _EARLIER_PAGES, _MOST_EARLIER_PAIRS
        ):
            values[key_of(attribute)].setdefault(page_id, value)
        return {key: list(by_page.values()) for key, by_page in values.items()}
