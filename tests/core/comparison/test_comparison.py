import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pageglean.attributes.pair import Pair
from pageglean.comparison.conditions import read_query
from pageglean.comparison.export import as_csv, as_markdown, as_spreadsheet_text
from pageglean.comparison.facts import read_facts
from pageglean.comparison.identity import identity_of, proof_of_sameness
from pageglean.comparison.table import columns_of, rows_of


def pair(text, origin="page", **more):
    return Pair(*text.split("=", 1), origin, 1, **more) if isinstance(text, str) else text


def facts(*pairs):
    return read_facts([pair(each) for each in pairs])


def rows(*pages):
    pages = [page if isinstance(page, list) else [page] for page in pages]
    return rows_of(columns_of([facts(*page) for page in pages]))


def values(row):
    return [cell and " & ".join(each.value for each in cell.pairs) for cell in row.cells]


@pytest.mark.parametrize(
    "pages",
    [
        ("RAM=8 GB", "Memory:=16GB", "【メモリ】=32GB", "ﾒﾓﾘｰ=4GB"),
        ("Weight=1 kg", "Item Weight=2 lb", "質量=900g", "Weight (approx.)=1 kg", "重量(g)=800"),
        ("従業員数=10名", "社員数=20名", "No. of employees=30"),
        ("Colour=Red", "Color=Blue", "Colours=Green", "カラー=赤"),
        ("設立=1970年", "設立年月日=平成10年3月1日", "設　立=2001年"),
        ("Battery=12 hours", "Battery life=9 h"),
        ("Flavour(s)=Mint", "FLAVOR=Lime"),
        ("Motto=Onward", "Slogan=Upward", "標語=前へ"),
    ],
)
def test_one_attribute_under_many_labels_is_one_row(pages):
    [row] = rows(*pages)
    assert all(row.cells)


@pytest.mark.parametrize(
    "pages",
    [
        ("創業=1963年", "設立=1970年"),
        ("RAM=16 GB", "Storage=512 GB"),
        ("RAM=8 GB", "Memory=256 GB"),
        ("RAM=8 GB", "Memory=64GB eMMC"),
        ("Weight=1 kg", "Shipping weight=2 kg"),
        ("Weight=1 kg", "Weight (with stand)=2 kg"),
        ("Memory=8 GB", "Memory (max)=32 GB"),
        ("Battery=56 Wh", "Battery life=9 h"),
        ("Capital=Lisbon", "資本金=1億円"),
        ("Length=93 minutes", "Length=4.2 m"),
        ("Management=Agency", "監督=山田"),
        ("Core=Maple", "コア数=16"),
        ("Servings=4", "Serving=1 cup"),
    ],
)
def test_what_differs_is_kept_apart(pages):
    assert [row.state for row in rows(*pages)] == ["single", "single"]


def test_an_ontology_joins_labels_only_when_the_values_bear_it_out():
    def aligned(one, other):
        return len(rows(pair(one, concept="Stadium"), pair(other, concept="Stadium"))) == 1

    assert aligned("Ground=North Park", "Home field=South Park")
    assert not aligned("Ground=North Park", "Home field=40,000")
    assert not aligned("Ground=Firm", "Home field=South Park")
    assert not aligned("Ground=North Park", "Training ground=South Park")
    assert not aligned("Home field=North Park", "Away field=South Park")


def test_an_ontology_does_not_join_a_shorter_form_of_a_listed_label():
    director = pair("取締役=専務取締役 山田", concept="代表者")
    assert len(rows("代表者=代表取締役 佐藤", director)) == 2


def test_a_page_that_uses_two_synonyms_loses_neither_value():
    found = rows(["Item Weight=2 kg", "Weight=1 kg", "重量=1000 g"], "Weight=3 kg")
    assert [values(row) for row in found] == [["1 kg", "3 kg"], ["2 kg", None]]
    [row] = rows(["従業員数=10名（単体）", "従業員数=30名（連結）"])
    assert values(row) == ["10名（単体） & 30名（連結）"]


def test_a_row_sorts_in_one_unit_and_keeps_the_original_text():
    [row] = rows("Weight=2 lb 3 oz", "質量=約880g", "Weight=light", "Weight=1.2 kg")
    assert values(row) == ["2 lb 3 oz", "約880g", "light", "1.2 kg"]
    assert (row.unit, [cell.number for cell in row.cells]) == ("kg", [0.992233, 0.88, None, 1.2])
    assert [cell.rank for cell in row.cells] == [1, 0, 3, 2]


def test_cells_that_agree_share_a_rank():
    stated = ("1 TB SSD", "1 TB HDD", "1000GB SSD", "512 GB PCIe 3.0", "512 GB PCIe 4.0")
    [row] = rows(*(f"Storage={value}" for value in stated))
    assert [cell.rank for cell in row.cells] == [3, 2, 3, 0, 1]


def test_currencies_are_never_converted_and_mixed_bases_are_flagged():
    [row] = rows("価格=200円（税込）", "Price=$5", "価格=100円（税抜）")
    assert (row.unit, [cell.number for cell in row.cells]) == ("JPY", [200, None, 100])
    assert row.mixed == ["unit", "tax included"]


def test_differences_come_first_and_units_alone_are_no_difference():
    found = rows(
        ["Ports=2", "Weight=2.8 lb", "RAM=8192 MB", "Storage=1 TB SSD", "Price=100円(税込)"],
        ["重量=約1.27kg", "メモリ=8GB", "Storage=1 TB HDD", "Price=100円(税抜)"],
    )
    assert [(row.name, row.state) for row in found] == [
        ("storage", "differs"),
        ("price", "differs"),
        ("weight", "same"),
        ("ram", "same"),
        ("port", "single"),
    ]


def test_several_subjects_give_several_columns():
    page = facts(pair("RAM=8 GB", subject="A"), pair("RAM=16 GB", subject="B"), "Phone=123")
    columns = columns_of([page, []])
    assert [column.subject for column in columns] == ["A", "B", ""]
    assert [fact.pair.value for fact in columns[1].facts] == ["16 GB", "123"]


@settings(deadline=None)
@given(
    st.lists(st.lists(st.sampled_from(["RAM", "Memory", "Motto", "標語", "重量", "x"]), max_size=5))
)
def test_no_value_is_lost_or_moved_to_another_column(labels):
    pages = [[f"{label}=v{p}x{n}" for n, label in enumerate(own)] for p, own in enumerate(labels)]
    found = rows(*pages)
    for column, page in enumerate(pages):
        cells = [row.cells[column] for row in found if row.cells[column]]
        kept = [f"{each.attribute}={each.value}" for cell in cells for each in cell.pairs]
        assert sorted(kept) == sorted(page)


ADDRESS = "所在地=宮城県仙台市架空町1-2-3"


@pytest.mark.parametrize(
    ("one", "other", "proof"),
    [
        (["UPC=036000291452"], ["JANコード=0036000291452"], "gtin"),
        (["EAN=1111111111111"], ["EAN=1111111111111"], None),
        (["Model Number=HA14-512"], ["型番=ＨＡ１４ ５１２"], "model_number"),
        (["Model Number=HA14-512"], ["型番=HA14-1TJ"], None),
        (["Model=X1000", "Brand=Orrin"], ["Model=X1000", "Brand=Halden"], None),
        (["Product name=Aster 14"], ["Product name=Aster 14"], None),
        (["法人番号=1234567890123"], ["法人番号=1234567890123"], "corporate_number"),
        (
            ["商号=青葉株式会社", ADDRESS],
            ["社名=青葉（株）", "住所=宮城県仙台市架空町1丁目2番3号 5階"],
            "address",
        ),
        (["商号=青葉株式会社", ADDRESS], ["社名=若葉株式会社", ADDRESS], None),
        (["商号=青葉株式会社"], ["社名=青葉（株）"], None),
        (["商号=青葉株式会社"], ["社名=青葉（株）", "URL=https://www.one.example/"], "site"),
    ],
)
def test_the_same_thing_needs_more_than_a_title(one, other, proof):
    ours = identity_of(facts(*one), "one.example", "Same title")
    theirs = identity_of(facts(*other), "other.example", "Same title")
    assert proof_of_sameness(ours, theirs) == proof_of_sameness(theirs, ours) == proof


def query(text):
    return read_query(text, {"weight": "kg", "annualholiday": "days"}.get)


@pytest.mark.parametrize(
    ("text", "conditions", "words"),
    [
        ("weight < 1.3 kg", ["weight < 1.3 kg"], ""),
        ("thin weight<1.3 ram>=16GB laptop", ["weight < 1.3 kg", "ram >= 16GB"], "thin laptop"),
        ("battery life over 10 hours", ["battery life > 10 hours"], ""),
        ("東京　資本金＞＝１億円", ["資本金 >= 1億円"], "東京"),
        ("年間休日120以上 東京", ["年間休日 >= 120 days"], "東京"),
        ("weight < 1 kg and ram > 8GB", ["weight < 1 kg", "ram > 8GB"], ""),
        ("weight < 1 kg, ram > 8GB", ["weight < 1 kg", "ram > 8GB"], ""),
        ("資本金1億円以上かつ年間休日120以上", ["資本金 >= 1億円", "年間休日 >= 120 days"], ""),
        ("released before 2020", ["released < 2020"], ""),
        ("laptop price under $1000", ["price < $1000"], "laptop"),
        ('color = "slate blue"', ["color = slate blue"], ""),
        ("if a < 5 then", [], "if a < 5 then"),
        ("weight < heavy", [], "weight < heavy"),
        ('"weight < 1 kg"', [], '"weight < 1 kg"'),
    ],
)
def test_conditions_are_told_from_words(text, conditions, words):
    found = query(text)
    assert (list(map(str, found.conditions)), found.words) == (conditions, words)


@pytest.mark.parametrize(
    ("text", "stated", "holds"),
    [
        ("weight < 1.3 kg", "Item Weight=2.85 lb", True),
        ("weight < 1.3 kg", "Weight=1300 g", False),
        ("weight <= 1.3 kg", "Weight=1300 g", True),
        ("weight = 1.27 kg", "Weight=2.8 lb", True),
        ("weight < 1.3 kg", "Shipping weight=1 kg", False),
        ("price < $1000", "価格=500円", False),
        ("価格 < 1000円(税込)", "価格=500円（税抜）", False),
        ("給与 >= 25万円", "給与=月給24万円〜32万円", False),
        ("給与 >= 24万円", "給与=月給24万円〜32万円", True),
        ("price < $60", "Price=$50 and over", False),
        ("price < $60", "Price=$30 and under", True),
        ("年間休日 >= 120", "年間休日=120日以上", True),
        ("年間休日 = 120", "年間休日=120日以上", False),
        ("設立 <= 1998", "設立=平成10年12月", True),
        ("設立 < 1998", "設立=平成10年1月", False),
        ("設立 平成10年以降", "設立=2001年", True),
    ],
)
def test_a_condition_compares_like_with_like(text, stated, holds):
    [condition] = query(text).conditions
    assert condition.holds_for(facts(stated)[0]) == holds


@settings(deadline=None)
@given(st.text('weight<>= "1.kg以上億円', max_size=20))
def test_a_query_without_conditions_is_left_as_typed(text):
    found = query(text)
    assert found.conditions or found.words == text


@pytest.mark.parametrize(
    "value", ["=1+1", "+81 3", "-5+1", "@sum", "\t=1", " ＝1", "0120", "4901234567894", "6-2"]
)
def test_a_spreadsheet_takes_no_value_for_a_formula_or_rounds_a_code(value):
    assert as_csv([[value]]).removeprefix("\ufeff") == f"'{value}\r\n"
    assert as_spreadsheet_text([[value]]) == f"'{value.strip()}\n"


def test_csv_has_a_byte_order_mark_and_reads_back():
    grid = [["資本金", '1億2,000万円 "連結"\n単体'], ["b", ""]]
    data = as_csv(grid).encode()
    assert data.startswith(b"\xef\xbb\xbf")
    assert list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""))) == grid


def test_markdown_keeps_a_value_in_its_cell_as_text():
    text = as_markdown([["A", "https://a.example/x_y"], ["a|b\nc", "<img src=x> [l](u)"]])
    assert text.splitlines() == [
        "| A | <https://a.example/x_y> |",
        "| --- | --- |",
        r"| a\|b<br>c | \<img src=x\> \[l\](u) |",
    ]
