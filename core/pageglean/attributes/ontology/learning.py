"""From tables to ontologies: recognise structure, cluster into classes, merge synonyms."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from pageglean.attributes.ontology.classes import cluster
from pageglean.attributes.ontology.model import Concept, Knowledge, Ontology, Usage
from pageglean.attributes.ontology.records import LONGEST_ATTRIBUTE, Record, table_records
from pageglean.attributes.ontology.structure import Evidence, Layout, learn_layouts, observe
from pageglean.attributes.ontology.synonyms import Attribute, merge_synonyms
from pageglean.attributes.tables import read_tables
from pageglean.attributes.words import fragments_of, key_of, words_of
from pageglean.page.blocks import Blocks

# A word or string in fewer records than this is dropped, so that no record can be read back.
FEWEST_RECORDS = 3
_MOST_FROM_ONE_SOURCE = 150
_MOST_ATTRIBUTES = 250
_MOST_VALUE_WORDS = 150
_MOST_SENTENCE_WORDS = 1000
# A class takes the name that this share of its records were given.
_NAMING_SHARE = 0.4
# Without a name, a class must have this share of all records to be kept.
_SMALLEST_UNNAMED_SHARE = 0.01
# The paper takes any full stop for a sentence, which here would take in "2.4 GHz" and "Inc.".
_SENTENCE_END = re.compile(r"[.!?](?:\s|$)|[。！？]")
_SHORTEST_SENTENCE = 6


class Learner:
    """Collects the tables and records of one language, and then learns from all at once."""

    def __init__(self, prior: Knowledge | None = None) -> None:
        """`prior` helps to recognise the structure of a few tables, and is not copied."""
        self._prior = prior or Knowledge()
        self._records: list[Record] = []
        self._tables: list[tuple[Evidence, dict[Layout, list[Record]]]] = []

    def add_record(self, record: Record) -> None:
        self._records.append(record)

    def add_page(self, blocks: Blocks, source: str, kind: str = "") -> None:
        for table in read_tables(blocks):
            evidence = observe(blocks, table, with_values=True)
            readings = {
                layout: [Record(p, source, kind) for p in table_records(blocks, table, layout)]
                for layout in evidence.attributes
            }
            self._tables.append((evidence, readings))

    def read_tables(self) -> tuple[list[Record], dict[str, float]]:
        """Every record, now that the tables' structure is known, and the traits that showed it."""
        known = self._prior.strings | _count_strings(self._records)
        layouts, traits = learn_layouts([e for e, _ in self._tables], known, self._prior.traits)
        records = list(self._records)
        for (_, readings), layout in zip(self._tables, layouts, strict=True):
            records += readings[layout]
        return records, traits

    def learn(self) -> Knowledge:
        records, traits = self.read_tables()
        strings = _count_strings(records)
        in_records = Counter(
            word for r in records for word in {w for a, v in r.pairs for w in words_of(f"{a} {v}")}
        )
        vocabulary = {word for word, count in in_records.items() if count >= FEWEST_RECORDS}
        ontologies = [
            build_ontology(kind, members, vocabulary) for kind, members in _classes(records).items()
        ]
        return Knowledge(
            [ontology for ontology in ontologies if len(ontology.concepts) > 1],
            {k: u for k, u in strings.items() if u.as_attribute + u.as_value >= FEWEST_RECORDS},
            _fragment_odds(strings),
            traits,
        )


def attribute_keys(record: Record) -> frozenset[str]:
    return frozenset(key_of(attribute) for attribute, _ in record.pairs) - {""}


def _count_strings(records: Iterable[Record]) -> dict[str, Usage]:
    strings: dict[str, Usage] = defaultdict(Usage)
    for record in records:
        for key in attribute_keys(record):
            strings[key].as_attribute += 1
        lines = (line for _, value in record.pairs for line in value.split("\n"))
        for key in {key_of(line) for line in lines if len(line) <= LONGEST_ATTRIBUTE} - {""}:
            strings[key].as_value += 1
    return dict(strings)


def _fragment_odds(strings: Mapping[str, Usage]) -> dict[str, float]:
    """Counted over distinct strings, since the question is what a new string will be."""
    as_attribute: Counter[str] = Counter()
    as_value: Counter[str] = Counter()
    for key, usage in strings.items():
        counts = as_attribute if usage.as_attribute > usage.as_value else as_value
        counts.update(set(fragments_of(key)))
    scale = (as_attribute.total() + 1) / (as_value.total() + 1)
    return {
        fragment: round(
            math.log((as_attribute[fragment] + 0.5) / (as_value[fragment] * scale + 0.5)), 1
        )
        for fragment, count in (as_attribute + as_value).items()
        if count >= FEWEST_RECORDS
    }


def _classes(records: Sequence[Record]) -> dict[str, list[Record]]:
    """Clusters that get the same name, such as actors and athletes, make one class."""
    named: dict[str, list[Record]] = defaultdict(list)
    for numbers in cluster([attribute_keys(record) for record in records]):
        members = [records[number] for number in numbers]
        kind, votes = Counter(record.kind for record in members).most_common(1)[0]
        if kind and votes >= _NAMING_SHARE * len(members):
            named[kind] += _balanced(members)
        elif len(members) >= _SMALLEST_UNNAMED_SHARE * len(records):
            keys = Counter(key for record in members for key in sorted(attribute_keys(record)))
            named[", ".join(key for key, _ in keys.most_common(2))] += _balanced(members)
    fewest = max(FEWEST_RECORDS, len(records) // 500)
    return {kind: members for kind, members in named.items() if len(members) >= fewest}


def _balanced(records: Sequence[Record]) -> list[Record]:
    by_source: dict[str, list[Record]] = defaultdict(list)
    for record in records:
        by_source[record.source].append(record)
    return [
        record
        for group in by_source.values()
        for record in group[:: math.ceil(len(group) / _MOST_FROM_ONE_SOURCE)]
    ]


def build_ontology(
    kind: str, records: Sequence[Record], vocabulary: set[str] | None = None
) -> Ontology:
    """The class that these records make. Value words outside `vocabulary` are left out."""
    attributes: dict[str, Attribute] = defaultdict(Attribute)
    sentence_words: Counter[str] = Counter()
    for number, record in enumerate(records):
        for name, value in record.pairs:
            attribute = attributes[key_of(name)]
            attribute.spellings[" ".join(name.replace(" | ", " ").split()).strip(":： ")] += 1
            attribute.records.add(number)
            words = words_of(value)
            is_sentence = len(words) >= _SHORTEST_SENTENCE and _SENTENCE_END.search(value)
            counts = sentence_words if is_sentence else attribute.value_words
            counts.update(words if vocabulary is None else filter(vocabulary.__contains__, words))
    common = [key for key in attributes if key and len(attributes[key].records) >= FEWEST_RECORDS]
    common.sort(key=lambda key: -len(attributes[key].records))
    groups = merge_synonyms({k: attributes[k] for k in common[:_MOST_ATTRIBUTES]}, len(records))
    concepts = [_concept({key: attributes[key] for key in group}) for group in groups]
    concepts.sort(key=lambda concept: -concept.frequency)
    sentences = dict(sentence_words.most_common(_MOST_SENTENCE_WORDS))
    return Ontology(kind, len(records), concepts, sentences)


def _concept(synonyms: Mapping[str, Attribute]) -> Concept:
    name_words: Counter[str] = Counter()
    value_words: Counter[str] = Counter()
    for key, attribute in synonyms.items():
        name_words.update(dict.fromkeys(words_of(key), len(attribute.records)))
        value_words.update(attribute.value_words)
    return Concept(
        next(iter(synonyms.values())).spellings.most_common(1)[0][0],
        {key: len(attribute.records) for key, attribute in synonyms.items()},
        dict(name_words),
        dict(value_words.most_common(_MOST_VALUE_WORDS)),
    )
