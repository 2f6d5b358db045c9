import pytest

from pageglean.attributes.pair import Pair
from pageglean.comparison.conditions import judge, read_query
from pageglean.comparison.currencies import CODES
from pageglean.comparison.export import as_csv, as_spreadsheet_text
from pageglean.comparison.facts import read_facts
from pageglean.comparison.table import columns_of, rows_of


def facts(*pairs, site=""):
    stated = [p if isinstance(p, Pair) else Pair(*p.split("="), "page", 1) for p in pairs]
    return read_facts(stated, site)


def rows(*pages):
    return rows_of(columns_of([facts(*page) for page in pages]))


def of(subject, text):
    return Pair(*text.split("="), "page", 1, subject=subject)


def inferred(name, value):
    return Pair(name, value, "inferred", 1, concept=name)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Price=£325,000", "Guide price=£340,000"),
        ("Prep=15 mins", "Prep Time=20 mins"),
        ("Weight=1.2 kg", "Weight (Approximate)=1.4 kg"),
        ("事業内容=精密部品の製造", "事業の内容=包装資材の販売"),
        ("Gewicht=1,2 kg", "Poids=900 g"),
        ("页数=375", "Print length=483 pages"),
        ("Published=May 1989", "発売日=H22/7/1"),
    ],
)
def test_one_fact_has_one_row(one, other):
    assert [row.state for row in rows([one], [other])] == ["differs"]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Height=8'-4\"", "Height=100 in"),
        ("設立=H22/7/1", "設立=2010年7月1日"),
        ("Price=,75 €", "Price=€0.75"),
        ("Price=$329¹", "Price=$329"),
        ("Price=$249⁹⁹", "Price=$249.99"),
        ("Price=1.299 €", "Price=€1,299"),
        ("Price=1,799 €/l", "Price=1,799 €/l"),
        ("会費=5,000円 / 年", "会費=年額5,000円"),
        ("Rating=9/10", "Rating=4.5 out of 5"),
        ("Bedrooms=4", "Bedrooms=4 beds"),
        ("Runtime=2h15", "Runtime=135 min"),
    ],
)
def test_one_amount_in_two_spellings_is_no_difference(one, other):
    [row] = rows([one], [other])
    assert (row.state, row.cells[0].number is None) == ("same", False)


def test_every_iso_currency_is_read_as_a_price_but_a_chip_is_not_money():
    assert {facts(f"Price=25.50 {code}")[0].quantity.unit.symbol for code in CODES} == CODES
    assert facts("Chip=AMD 7840")[0].quantity is None


def test_a_row_of_several_dollars_says_which_each_is():
    canadian = [inferred("Price", "$250"), Pair("Currency", "CAD", "markup", 1)]
    [row] = rows(["Price=$200"], canadian, ["Price=€180"])
    assert [cell.currency for cell in row.cells] == ["USD", "CAD", ""]


def test_the_table_leads_with_what_decides_and_then_with_shared_differences():
    def house(n, *more):
        return [
            f"SKU=A{n}",
            f"Heating=Gas {n}",
            f"Beds={n}",
            f"Price=${n}00,000",
            "Agent=Oak",
            *more,
        ]

    found = rows(house(2, "Year built=1987", "Alarm=Yes"), house(3), house(4))
    leading = sorted((row for row in found if row.lead is not None), key=lambda row: row.lead)
    assert [row.attribute for row in leading] == ["Price", "Beds", "Heating"]


def test_no_more_than_ten_rows_lead():
    pages = ([f"Part {letter}=size {n}" for letter in "abcdefghijklmnop"] for n in "xy")
    assert sum(row.lead is not None for row in rows(*pages)) == 10


SCHOOLS = [of(name, f"{fact}={n}") for n, name in enumerate("AB") for fact in ("Pupils", "Price")]


def test_the_neighbours_of_one_thing_get_rows_of_their_own_and_no_columns():
    found = rows([inferred("Name", "Alder Road"), inferred("Price", "£5"), *SCHOOLS])
    cells = {row.attribute: [cell.pairs[0].value for cell in row.cells] for row in found}
    assert (cells["Price"], cells["Pupils · B"]) == (["£5"], ["1"])


def test_a_makers_models_stay_columns_beside_its_lowest_price():
    models = [of(f"Aster {size}", f"Weight={size} oz") for size in (13, 16)]
    page = facts(inferred("Name", "Aster laptops"), inferred("Price", "$899"), *models)
    assert [column.subject for column in columns_of([page])] == ["Aster 13", "Aster 16"]


def test_a_pair_that_the_user_added_makes_no_column():
    page = facts(of("A", "RAM=8 GB"), of("B", "RAM=16 GB"), Pair("Note", "Loud", "user", 1))
    assert [len(column.facts) for column in columns_of([page])] == [2, 2]


@pytest.mark.parametrize(
    ("typed", "usual", "unit"),
    [("$300", "JPY", "USD"), ("$300", "CAD", "CAD"), ("€300", "USD", "EUR"), ("300", "JPY", "JPY")],
)
def test_a_typed_currency_outweighs_the_one_that_the_pages_use(typed, usual, unit):
    [condition] = read_query(f"price < {typed}", lambda name: usual).conditions
    assert condition.quantity.unit.symbol == unit


@pytest.mark.parametrize(
    ("page", "verdict"),
    [
        (["Price=$200", "Weight=1 kg"], "passes"),
        (["Price=$400"], "fails"),
        (["Price=$200"], "unknown"),
        (["Price=€200", "Weight=1 kg"], "unknown"),
        (["Price=On request", "Weight=1 kg"], "unknown"),
    ],
)
def test_a_page_fails_a_filter_only_by_what_it_says(page, verdict):
    conditions = read_query("price < $300 weight < 2 kg", lambda name: None).conditions
    assert judge(conditions, facts(*page)) == verdict


def test_exports_keep_list_items_apart_and_start_no_formula_after_a_semicolon():
    assert as_spreadsheet_text([["salt\npepper"]]) == "salt; pepper\n"
    assert as_csv([["a;=1+1", "b; c"]]) == "\ufeffa;'=1+1,b; c\r\n"


def test_a_negative_amount_needs_no_guard_but_a_code_like_an_exponent_does():
    assert as_spreadsheet_text([["-5 °C", "-5+A1", "1E5"]]) == "-5 °C\t'-5+A1\t'1E5\n"
