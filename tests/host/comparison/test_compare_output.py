import json

import pytest

from pageglean.page.html_reader import read_html
from pageglean_host.history.recording import record_page
from pageglean_host.store.visits import Visit
from pageglean_host.system.clock import DAY, now
from support.command_line import run, run_json

ONE, TWO = "https://one.example/kettle", "https://two.example/kettle"
SPECS = {"Brand": "Halden", "Colour": "Graphite", "Material": "Steel", "Warranty": "2 years"}


def see(db, url, pairs, days_ago=0):
    rows = "".join(f"<tr><th>{name}<td>{value}" for name, value in pairs.items())
    snapshot = read_html(f"<title>Brook kettle</title><h1>Brook kettle</h1><table>{rows}</table>")
    record_page(db, Visit(url, now() - days_ago * DAY, "profile"), snapshot)


@pytest.fixture
def kettles(db):
    see(db, ONE, SPECS | {"Price": "$250"})
    see(db, TWO, SPECS | {"Price": "280円"})


@pytest.mark.parametrize(("name", "flag"), [("t.csv", "--csv"), ("T.MD", "--markdown")])
def test_output_writes_what_the_flag_of_its_suffix_prints(kettles, tmp_path, name, flag):
    assert run("compare", ONE, TWO, "--output", str(tmp_path / name)).stdout == ""
    assert (tmp_path / name).read_bytes() == run("compare", ONE, TWO, flag).stdout_bytes


def test_a_flag_names_the_format_of_any_file(kettles, tmp_path):
    file = tmp_path / "table.txt"
    run("compare", ONE, "--json", "--output", str(file))
    assert list(map(json.loads, file.read_bytes().splitlines())) == run_json("compare", ONE)


@pytest.mark.parametrize(
    ("url", "name", "status", "cause"),
    [
        (ONE, "table.xlsx", 2, ".csv, .tsv or .md"),
        (ONE, "absent/table.csv", 1, "cannot be written"),
        ("https://unknown.example/", "table.csv", 1, "None of these pages"),
    ],
)
def test_output_that_cannot_be_made_names_the_cause(kettles, tmp_path, url, name, status, cause):
    result = run("compare", url, "--output", str(tmp_path / name), status=status)
    assert cause in result.stderr
    assert not (tmp_path / name).exists()


def test_a_value_that_is_no_longer_shown_is_marked_in_exports(db):
    see(db, ONE, SPECS | {"Seller": "Volt"}, days_ago=3)
    see(db, ONE, SPECS)
    assert "Volt (last shown 2" in run("compare", ONE, "--csv").stdout


def test_a_search_in_dollars_finds_dollars_among_yen(db, kettles):
    see(db, "https://three.example/kettle", SPECS | {"Price": "290円"})
    assert [hit["url"] for hit in run_json("search", "price < $300")] == [ONE]
