"""What the store knows that helps to read one page."""

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence

from apsw import Connection

from pageglean.attributes.ontology.classes import cluster
from pageglean.attributes.ontology.learning import FEWEST_RECORDS, attribute_keys, build_ontology
from pageglean.attributes.ontology.model import Ontology
from pageglean.attributes.ontology.records import Record
from pageglean.attributes.words import key_of
from pageglean_host.attributes.own_ontologies import OwnOntologies

# Every look-up is bounded, so that reading a page costs the same in a store of any size.
_MOST_KEYS = 2000
_MOST_TABLES_COUNTED = 12
_MOST_KEYS_FOR_A_CLASS = 40
_MOST_RECORDS = 12
_EARLIER_PAGES = 8
_MOST_EARLIER_PAIRS = 800


class StoreExperience(OwnOntologies):
    """The page's own earlier visits are left out, so that a revisit reads the same."""

    def __init__(self, db: Connection, site: str, page_id: int | None) -> None:
        self._db, self._site, self._page_id = db, site, page_id

    def attribute_counts(self, language: str, keys: Collection[str]) -> Mapping[str, float]:
        counts = dict(super().attribute_counts(language, keys))
        for key, count in self._db.execute(
            "SELECT j.value, (SELECT count(*) FROM (SELECT 1 FROM learned_attributes AS a"
            " WHERE a.key = j.value AND page_id IS NOT ? LIMIT ?)) FROM json_each(?) AS j"
            " WHERE EXISTS (SELECT 1 FROM learned_attributes AS a WHERE a.key = j.value)",
            (self._page_id, _MOST_TABLES_COUNTED, json.dumps(list(keys)[:_MOST_KEYS])),
        ):
            counts[key] = counts.get(key, 0) + count
        return counts

    def learned_class(self, keys: Collection[str]) -> Ontology | None:
        shared: Counter[int] = Counter()
        query = (
            "SELECT record_id FROM learned_attributes WHERE key = ? AND page_id IS NOT ? LIMIT ?"
        )
        for key in list(keys)[:_MOST_KEYS_FOR_A_CLASS]:
            rows = self._db.execute(query, (key, self._page_id, 3 * _MOST_RECORDS))
            shared.update(record_id for (record_id,) in rows)
        closest = [record_id for record_id, n in shared.most_common(_MOST_RECORDS) if n > 1]
        if len(closest) < FEWEST_RECORDS:
            return None
        records = [
            Record([(attribute, value) for attribute, value in json.loads(pairs)])
            for (pairs,) in self._db.execute(
                "SELECT pairs FROM learned_records WHERE id IN (SELECT value FROM json_each(?))",
                (json.dumps(closest),),
            )
        ]
        largest = next(iter(cluster([attribute_keys(record) for record in records])), [])
        ontology = build_ontology("", [records[number] for number in largest])
        # The class is named in this page's own words, which outlive the pages that taught it.
        known = [key for concept in ontology.concepts for key in concept.names if key in keys]
        ontology.kind = ", ".join(known[:2])
        return ontology

    def site_values(self) -> Mapping[str, Sequence[str]]:
        values: dict[str, dict[int, str]] = defaultdict(dict)
        for page_id, attribute, value in self._db.execute(
            "SELECT page_id, attribute, value FROM pairs WHERE origin = 'page' AND page_id IN"
            " (SELECT id FROM pages WHERE site = ? AND site != '' AND id IS NOT ?"
            " ORDER BY id DESC LIMIT ?) LIMIT ?",
            (self._site, self._page_id, _EARLIER_PAGES, _MOST_EARLIER_PAIRS),
        ):
            values[key_of(attribute)].setdefault(page_id, value)
        return {key: list(by_page.values()) for key, by_page in values.items()}
