"""Learning from the tables on visited pages, and from files."""

import json

import pytest

from pageglean.page.html_reader import read_html
from pageglean_host.attributes.browsing import Browsing
from pageglean_host.attributes.learning import extract_pairs, ontology_counts, relearn
from pageglean_host.history.forgetting import forget_pages
from pageglean_host.history.recording import record_page
from pageglean_host.store.visits import Visit
from support.command_line import run, run_json
from support.pages import LAPTOP, PROSE, page, table

LABELS = ["Ravel gauge", "Twist per ply", "Skein put-up", "Halo", "Niddy wraps"]
KEYS = ["ravel gauge", "twist per ply", "skein put up", "halo", "niddy wraps"]


def yarn(number):
    values = [f"{number + 18} stitches", "Tight", f"{number + 1}00 m", "Slight", f"{number + 9}"]
    return dict(zip(LABELS, values, strict=True))


def visit(db, url, body, at=1):
    return record_page(db, Visit(url, 1_700_000_000_000 + at), read_html(page(body))).page_id


def visit_yarn_shops(db):
    return [visit(db, f"https://shop{n}.example/", table(yarn(n))) for n in range(4)]


def read_plain_page(db):
    lines = "".join(f"<p>{name}</p><p>{value}</p>" for name, value in yarn(7).items())
    return extract_pairs(db, read_html(page(PROSE + lines, "Fell Aran")), "blog.example", None)


def right_pairs(extraction):
    return sum(yarn(7).get(pair.attribute) == pair.value for pair in extraction.pairs)


def learned(db):
    return db.execute("SELECT key, site, page_id FROM learned_attributes").fetchall()


def test_a_page_without_tables_is_read_better_after_visiting_tables_on_its_subject(db):
    before = read_plain_page(db)
    visit_yarn_shops(db)
    after = read_plain_page(db)
    assert right_pairs(before) < right_pairs(after) == len(LABELS)
    assert after.kind == "ravel gauge, twist per ply"
    assert {pair.concept for pair in after.pairs if pair.origin == "page"} == set(LABELS)
    assert ontology_counts(db)["learned_attributes"] == len(LABELS)


def test_one_site_cannot_swamp_what_is_learned(db):
    for number in range(10):
        visit(db, f"https://shop.example/{number}", table(yarn(number)))
    assert Browsing(db, "", None).attribute_counts("en", KEYS) == dict.fromkeys(KEYS, 3)
    assert not any(Browsing(db, "shop.example", None).attribute_counts("en", KEYS).values())


def test_revisits_count_once_and_a_page_does_not_vouch_for_itself(db):
    for number in range(3):
        page_id = visit(db, "https://shop.example/", table(yarn(number)), at=number)
    assert Browsing(db, "", None).attribute_counts("en", KEYS) == dict.fromkeys(KEYS, 1)
    assert not any(Browsing(db, "", page_id).attribute_counts("en", KEYS).values())


def test_what_was_learned_can_be_rebuilt_from_the_stored_pages(db):
    visit_yarn_shops(db)
    before = learned(db)
    db.execute("DELETE FROM learned_records")
    assert learned(db) == []
    relearn(db)
    assert learned(db) == before != []


@pytest.mark.parametrize("tables_are_gone", [False, True])
def test_a_forgotten_page_leaves_no_word_even_as_the_name_of_another_pair(db, tables_are_gone):
    shops = visit_yarn_shops(db)
    lines = "".join(f"<li>{name.lower()}: {value}" for name, value in yarn(7).items())
    visit(db, "https://blog.example/", f"<ul>{lines}</ul>")
    assert db.execute("SELECT concept FROM pairs WHERE attribute = 'halo'").get == "halo"
    for number in range(4 * tables_are_gone):
        visit(db, f"https://shop{number}.example/", PROSE, at=2)
    forget_pages(db, shops)
    assert learned(db) == []
    for name in ("pairs", "kept_pairs", "learned_records", "pages"):
        assert "Halo" not in str(list(db.execute(f"SELECT * FROM {name}")))


def test_forgetting_keeps_the_names_that_come_from_ontologies(db):
    visit(db, "https://shop.example/", table(LAPTOP))
    query = "SELECT attribute, concept FROM pairs WHERE concept != ''"
    named = db.execute(query).fetchall()
    forget_pages(db, visit_yarn_shops(db))
    assert db.execute(query).fetchall() == named != []


def test_a_site_s_earlier_pages_are_passed_on(db):
    first = visit(db, "https://shop.example/1", table(yarn(1)))
    visit(db, "https://shop.example/2", table(yarn(2)))
    visit(db, "https://other.example/", table(yarn(3)))
    assert Browsing(db, "shop.example", first).site_values()["ravel gauge"] == ["20 stitches"]


@pytest.fixture
def yarn_files(tmp_path):
    folder = tmp_path / "yarns"
    folder.mkdir()
    for number in range(3):
        (folder / f"{number}.html").write_text(page(table(yarn(number))))
    pairs = [{"attribute": name, "value": value} for name, value in yarn(4).items()]
    pairs.append({"attribute": "Dye lot", "value": None})
    (folder / "more.jsonl").write_text(f"{json.dumps({'pairs': pairs, 'kind': 'yarn'})}\n" * 4)
    return folder


def test_learn_makes_ontologies_that_extraction_then_uses(db, yarn_files):
    before = read_plain_page(db)
    assert run_json("learn", yarn_files) == [
        {"language": "en", "kind": "yarn", "records": 7, "attributes": LABELS}
    ]
    after = read_plain_page(db)
    assert (after.kind, right_pairs(after)) == ("yarn", len(LABELS))
    assert right_pairs(before) < len(LABELS)


def test_learn_names_each_bad_line_and_learns_from_the_rest(yarn_files, home):
    (yarn_files / "bad.jsonl").write_text('{"title": "x"}\nnot json\n{"pairs": 3}\n')
    result = run("learn", yarn_files, status=1)
    assert [line.split(": ")[0][-11:] for line in result.stderr.splitlines()] == [
        f"bad.jsonl:{number}" for number in (1, 2, 3)
    ]
    assert (home / "ontologies" / "ontologies-en.json.gz").exists()


def test_learning_nothing_keeps_the_earlier_ontologies(db, yarn_files, tmp_path):
    run("learn", yarn_files)
    (tmp_path / "prose.html").write_text(page(PROSE))
    assert "Nothing was learned" in run("learn", tmp_path / "prose.html").stderr
    assert read_plain_page(db).kind == "yarn"


def test_damaged_ontologies_are_ignored_with_a_warning(db, yarn_files, home, caplog):
    before = read_plain_page(db)
    run("learn", yarn_files)
    (home / "ontologies" / "ontologies-en.json.gz").write_bytes(b"\x1f\x8b broken")
    assert read_plain_page(db) == before
    assert "pageglean learn" in caplog.text
