import csv
import io
from contextlib import closing

import pytest

from pageglean.attributes.pair import Pair
from pageglean.page.html_reader import read_html
from pageglean_host.attributes import pair_edits
from pageglean_host.attributes.earlier_values import keep_older_values
from pageglean_host.attributes.pairs import save_pairs, shown_pairs
from pageglean_host.comparison.elsewhere import values_elsewhere
from pageglean_host.comparison.tables import sharing_attributes
from pageglean_host.history.editing import editing_pairs
from pageglean_host.history.forgetting import follow_browser_deletion
from pageglean_host.history.recording import record_page
from pageglean_host.store.opening import open_store
from pageglean_host.store.pages import find_page
from pageglean_host.store.visits import Visit
from pageglean_host.system.clock import DAY, now
from support.command_line import run, run_json

TODAY = now() - 60_000
ONE, TWO, THREE = (f"https://shop{n}.example/laptop" for n in range(3))
SPECS = {"Brand": "Halden", "RAM": "16 GB", "Storage": "512 GB", "Item Weight": "2.8 lb"}
OFFER = {"Price": "$999", "Seller": "Volt", "Condition": "New", "Warranty": "1 year"}


def see(db, url, pairs, at=TODAY, title="Aster laptop"):
    rows = "".join(f"<tr><th>{name}<td>{value}" for name, value in pairs.items())
    snapshot = read_html(f"<title>{title}</title><table>{rows}</table>")
    return record_page(db, Visit(url, at, "profile"), snapshot).page_id


def changes(db, url=ONE):
    pairs = shown_pairs(db, find_page(db, url))
    return {p.attribute: (p.earlier.value, p.earlier.seen_at) for p in pairs if p.earlier}


def kept(db, url=ONE):
    return {p.attribute: p.last_shown for p in shown_pairs(db, find_page(db, url)) if p.last_shown}


def found(query, *options):
    return [hit["url"] for hit in run_json("search", query, *options)]


@pytest.fixture
def shops(db):
    japanese = {"メモリ": "３２ＧＢ", "質量": "約880g", "カラー": "=白", "型番": "HA14-512"}
    return [
        see(db, ONE, SPECS | {"Model Number": "HA14-512", "Price": "$999"}),
        see(db, TWO, japanese, title="軽量ノート"),
        see(db, THREE, {"Memory": "8GB", "Weight": "1.9 kg", "Colour": "Red", "Storage": "1 TB"}),
    ]


def test_compare_gives_one_cell_for_each_address_in_one_unit(shops):
    rows = run_json("compare", ONE, "https://unknown.example/", TWO, THREE, ONE)
    [cells] = [row["cells"] for row in rows if row["attribute"] == "Weight"]
    assert [cell and (cell["value"], cell["number"], cell["unit"]) for cell in cells] == [
        ("2.8 lb", 1.27006, "kg"),
        None,
        ("約880g", 0.88, "kg"),
        ("1.9 kg", 1.9, "kg"),
        ("2.8 lb", 1.27006, "kg"),
    ]


def test_compare_prints_for_people_and_for_excel(shops):
    assert "not found" in run("compare", ONE, TWO).stdout
    data = run("compare", ONE, TWO, "--csv").stdout_bytes
    grid = list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))
    assert data.startswith(b"\xef\xbb\xbf")
    assert ["Address", ONE, TWO] in grid
    assert ["カラー", "", "'=白"] in grid
    assert "Choose one" in run("compare", ONE, "--csv", "--json", status=2).stderr


def test_search_takes_facts_alone_with_words_and_with_filters(shops):
    assert found("weight < 1.3 kg") == [TWO, ONE]
    assert found("重量 < 1.3kg ram > 16") == [TWO]
    assert found("aster weight < 1.3 kg") == [ONE]
    assert found("weight < 1.3 kg", "--site", "shop1.example") == [TWO]
    assert found("weight < 1.3 kg", "--limit", "1") == [TWO]
    assert found("color = red") == [THREE]
    assert found("weight < 100 g") == []


def test_pages_that_only_mention_a_value_do_not_crowd_out_a_match(db, shops, monkeypatch):
    monkeypatch.setattr("pageglean_host.comparison.fact_search._MOST_MISSES", 1)
    for number in range(4):
        see(db, f"https://news.example/{number}", {}, title="Red sky, red sea")
    assert found("color = red", "--limit", "1") == [THREE]


def test_search_follows_the_users_edits(db, shops):
    with editing_pairs(db, shops[2]):
        pair_edits.correct_value(db, shops[2], "Weight", "1.9 kg", "0.9 kg")
    pair_edits.hide_attribute(db, "shop0.example", "Item Weight", hidden=True)
    with editing_pairs(db, shops[0]):
        pair_edits.add_pair(db, shops[0], "Noise", "20 W")
    assert found("weight < 1.3 kg") == [THREE, TWO]
    assert found("noise < 30 W") == [ONE]
    pair_edits.hide_attribute(db, "shop0.example", "Item Weight", hidden=False)
    assert found("weight < 1.3 kg") == [THREE, TWO, ONE]


def test_the_same_model_is_found_elsewhere_with_its_price(db, shops):
    elsewhere = values_elsewhere(db, shops[1], [shops[2]])
    [same] = elsewhere.same
    assert (same.source.page.url, same.proof, same.price.value) == (ONE, "model_number", "$999")
    others = [[value.cell.pairs[0].value for value in each.values] for each in elsewhere.attributes]
    assert ["8GB", "16 GB"] in others


def test_only_pages_that_share_attributes_make_a_table(db, shops):
    other = see(db, "https://news.example/", {"Author": "A", "Genre": "B", "Weight": "1 kg"})
    assert sharing_attributes(db, [*shops, other]) == shops
    assert sharing_attributes(db, [shops[0], other]) == []


def test_a_change_is_marked_through_a_reload_until_the_next_visit(db):
    see(db, ONE, OFFER, TODAY - 9 * DAY)
    cheaper = OFFER | {"Price": "$899", "Warranty": "1 Year"}
    for at in (TODAY - 2 * DAY, TODAY - 2 * DAY + 5000):
        see(db, ONE, cheaper, at)
        assert changes(db) == {"Price": ("$999", TODAY - 9 * DAY)}
    see(db, ONE, cheaper)
    assert changes(db) == {}


def test_a_price_that_is_given_twice_is_one_change(db):
    page_id = see(db, ONE, SPECS)
    old, new = (
        [Pair("価格", price + note, "page", 1) for note in ("", "（税込）")]
        for price in ("900円", "800円")
    )
    keep_older_values(db, page_id, TODAY - DAY, old)
    save_pairs(db, page_id, new)
    assert changes(db) == {"価格": ("900円（税込）", TODAY - DAY)}


def test_choosing_another_variant_is_no_change_and_keeps_no_old_values(db):
    see(db, ONE, OFFER | SPECS)
    see(db, ONE, OFFER | {"Price": "$1,299"})
    assert (changes(db), kept(db)) == ({}, {})


def test_pairs_stay_when_their_tab_closes_or_the_advert_goes(db):
    see(db, ONE, SPECS, TODAY - DAY)
    see(db, ONE, OFFER, TODAY - DAY)
    assert kept(db) == dict.fromkeys(SPECS, TODAY - DAY)
    see(db, ONE, {}, title="No longer available")
    assert kept(db).keys() == (SPECS | OFFER).keys()
    assert found("weight < 1.3 kg price < $1000") == [ONE]
    see(db, ONE, SPECS, title="No longer available")
    assert kept(db).keys() == OFFER.keys()


def test_a_stale_first_reading_or_another_subject_leaves_nothing(db):
    just_now = now() + 60_000
    see(db, ONE, SPECS, just_now)
    see(db, ONE, OFFER, just_now)
    see(db, TWO, SPECS, TODAY - DAY)
    see(db, TWO, OFFER, title="Something else")
    assert kept(db, ONE) == kept(db, TWO) == {}


@pytest.fixture
def revisited(db):
    see(db, ONE, OFFER | {"Seller": "Zqoldseller", "RAM": "16 GB Zqkept"}, TODAY - DAY)
    see(db, ONE, OFFER)
    return {"Seller": ("Zqoldseller", TODAY - DAY)}, {"RAM": TODAY - DAY}


def test_earlier_values_survive_rebuild_export_and_import(db, revisited, tmp_path, monkeypatch):
    run("rebuild")
    assert (changes(db), kept(db)) == revisited
    run("export", tmp_path / "all.jsonl")
    monkeypatch.setenv("PAGEGLEAN_HOME", str(tmp_path / "other"))
    run("import", tmp_path / "all.jsonl")
    with closing(open_store()) as other:
        assert (changes(other), kept(other)) == revisited
    assert found("ram >= 16 GB") == [ONE]


def test_earlier_values_go_with_their_visit(db, revisited):
    follow_browser_deletion(db, "profile", [], [TODAY - DAY], 0)
    assert (changes(db), kept(db), found("ram >= 16 GB")) == ({}, {}, [])


def test_earlier_values_leave_the_disk_with_their_page(db, revisited, home):
    def traces():
        data = b"".join(file.read_bytes() for file in home.rglob("*") if file.is_file())
        return [word for word in (b"Zqoldseller", b"Zqkept") if word in data]

    assert len(traces()) == 2
    run("forget", ONE, "--yes")
    assert traces() == []
    assert db.execute("SELECT count(*) FROM facts").fetchone() == (0,)
