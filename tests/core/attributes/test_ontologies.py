"""From tables to ontologies, with no labels."""

import pytest

from pageglean.attributes.ontology.learning import Learner
from pageglean.attributes.ontology.model import starter_knowledge
from pageglean.attributes.ontology.records import Record, page_records
from pageglean.attributes.tables import read_tables
from pageglean.page.blocks import Blocks
from pageglean.page.html_reader import read_html

RECORD = [("Weight", "2 kg"), ("Color", "Moss green"), ("Material", "Oak"), ("Height", "40 cm")]


def grid(rows):
    return "<table>" + "".join(f"<tr><td>{'<td>'.join(row)}" for row in rows) + "</table>"


def records_in(html):
    return page_records(Blocks(read_html(html)), starter_knowledge("en"))


def headed(rows):
    return "".join(f"<tr><th>{name}<td>{value}" for name, value in rows)


@pytest.mark.parametrize(
    "html",
    [
        grid(RECORD),
        grid(zip(*RECORD, strict=True)),
        grid([RECORD[0] + RECORD[1], RECORD[2] + RECORD[3]]),
        grid([*zip(*RECORD[:2], strict=True), *zip(*RECORD[2:], strict=True)]),
        "<dl>" + "".join(f"<dt>{name}<dd>{value}" for name, value in RECORD) + "</dl>",
        f"<table><tr><th colspan=2>General{headed(RECORD[:2])}"
        f"<tr><th colspan=2>Further facts{headed(RECORD[2:])}</table>",
        f"<table><tr><th rowspan=2>Body<th>Weight<td>2 kg{headed(RECORD[1:2])}"
        f"<tr><th rowspan=2>Build<th>Material<td>Oak{headed(RECORD[3:])}</table>",
        grid([["<a href=/>Home</a>", "Welcome to our little workshop"], ["", grid(RECORD)]]),
    ],
    ids=["column", "row", "columns", "rows", "dl", "sections", "spans", "in a layout table"],
)
def test_a_table_is_read_whichever_way_it_is_laid_out(html):
    assert records_in(html) == [RECORD]


def test_a_layout_table_gives_no_record():
    cells = [["Welcome to our little workshop", "We open at 9"], ["© 2024", "Thanks for coming"]]
    assert records_in(grid(cells)) == []


def test_absurd_spans_are_capped():
    html = "<table><tr><td colspan=999999999 rowspan=999999999>a<td colspan=-1>b<tr><td colspan=x>c"
    [table] = read_tables(Blocks(read_html(html)))
    assert [[(cell.column, cell.width) for cell in row] for row in table.rows] == [
        [(0, 64), (64, 1)],
        [(64, 1)],
    ]


def test_unknown_attributes_are_found_from_how_the_other_tables_use_them():
    learner = Learner()
    names = ["Zorp", "Blick", "Quand"]
    for number in range(8):
        values = [f"{word}{'xyzwvuts'[number]}" for word in ("fen", "tor", "lum")]
        rows = list(zip(names, values, strict=True))
        html = f"<table>{headed(rows)}</table>" if number < 6 else grid([names, values])
        learner.add_page(Blocks(read_html(html)), source=str(number))
    records, _ = learner.read_tables()
    assert [[name for name, _ in record.pairs] for record in records] == [names] * 8


def learn(records):
    learner = Learner()
    for number, pairs in enumerate(records):
        learner.add_record(Record(pairs, source=str(number)))
    return learner.learn()


def person(number):
    date = f"{number} {('March', 'June', 'October')[number % 3]} 1980"
    town = ("Leeds", "York", "Bath")[number % 3]
    born, lives = ("Birthday", "Town") if number % 2 else ("Date of birth", "Town")
    return [(born, date), (lives, town), ("School", town), ("Hobby", "chess"), ("Job", "baker")]


def test_records_fall_into_classes_and_synonyms_are_merged():
    computers = [[("CPU", "quad core"), ("Memory", "8 GB"), ("Disk", "1 TB")]] * 10
    people, machines = learn([*map(person, range(24)), *computers]).ontologies
    assert {frozenset(concept.names) for concept in people.concepts} == {
        frozenset({"birthday", "date of birth"}),
        # These two have the same values, but meet in one table.
        frozenset({"town"}),
        frozenset({"school"}),
        frozenset({"hobby"}),
        frozenset({"job"}),
    }
    assert {concept.name for concept in machines.concepts} == {"CPU", "Memory", "Disk"}


def test_a_word_of_one_record_is_not_kept():
    records = [*map(person, range(9)), [*person(9), ("Password", "xylophonist")]]
    assert "xylophonist" not in repr(learn(records))
    assert "password" not in repr(learn(records)).lower()


@pytest.mark.parametrize("language", ["en", "ja"])
def test_starter_ontologies_cover_people_companies_and_pcs(language):
    sizes = {o.kind: len(o.concepts) for o in starter_knowledge(language).ontologies}
    assert min(sizes["person"], sizes["company"], sizes["pc"]) >= 20
