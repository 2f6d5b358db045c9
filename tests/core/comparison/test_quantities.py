from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pageglean.attributes.pair import Pair
from pageglean.comparison.facts import read_facts

FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
ERAS = [("令和", 2019), ("平成", 1989), ("昭和", 1926), ("大正", 1912), ("明治", 1868)]
GRAMS = {"g": 1, "kg": 1000, "lb": 453.59237, "oz": 28.349523125}
no_deadline = settings(deadline=None)


def read(value, attribute="Something", site="shop.example"):
    return read_facts([Pair(attribute, value, "page", 1)], site)[0].quantity


@pytest.mark.parametrize(
    ("attribute", "value", "number", "unit"),
    [
        ("Price", "$1,299.00", 1299, "USD"),
        ("Price", "1.299,00 €", 1299, "EUR"),
        ("Price", "1 299,00 €", 1299, "EUR"),
        ("Price", "CHF 1'299.50", 1299.5, "CHF"),
        ("Price", "₹1,29,900", 129900, "INR"),
        ("Price in AUD", "$25", 25, "AUD"),
        ("Price", "$25 CAD", 25, "CAD"),
        ("Price", "20 pounds", 20, "GBP"),
        ("Price", "£4.50/kg", 4.5, "GBP/kg"),
        ("Price", "$9.99 per month", 9.99, "USD/month"),
        ("価格", "￥１８９，８００（税込）", 189800, "JPY"),
        ("Revenue", "US$56.64 billion (2020)", 56.64e9, "USD"),
        ("Revenue", "$1.2M", 1.2e6, "USD"),
        ("Revenue ($ millions)", "120", 120e6, "USD"),
        ("純利益", "▲120百万円", -120e6, "JPY"),
        ("資本金", "1億2,000万円", 120e6, "JPY"),
        ("資本金", "120百万円", 120e6, "JPY"),
        ("資本金", "5,000千円", 5e6, "JPY"),
        ("資本金", "3千5百万円", 35e6, "JPY"),
        ("資本金", "金一億二千万円", 120e6, "JPY"),
        ("資本金（百万円）", "120", 120e6, "JPY"),
        ("従業員数", "1,234名 2024年4月1日現在", 1234, ""),
        ("Employees", "74,000 (2018)", 74000, ""),
        ("Pages", "1200", 1200, ""),
        ("Height", "6' 2\"", 6 + 2 / 12, "ft"),
        ("Height", "5′11", 5 + 11 / 12, "ft"),
        ("Height", "1.88 m (6 ft 2 in)", 1.88, "m"),
        ("Width", "1½ inches", 1.5, "in"),
        ("Width", "2 3/4 in", 2.75, "in"),
        ("Display", "14-inch Retina", 14, "in"),
        ("画面サイズ", "13.3型ワイド", 13.3, "in"),
        ("Weight", "2 lb 3 oz", 2.1875, "lb"),
        ("Weight", "2.8 lb / 1.27 kg", 2.8, "lb"),
        ("Weight", "1,25 kg", 1.25, "kg"),
        ("Weight", "1.199 kg", 1.199, "kg"),
        ("Weight (kg)", "1.3", 1.3, "kg"),
        ("質量", "約１．２㎏（バッテリー含む）", 1.2, "kg"),
        ("Storage", "SSD 1TB", 1, "TB"),
        ("Memory", "16GB LPDDR5X", 16, "GB"),
        ("Clock", "Up to 4.6GHz", 4.6, "GHz"),
        ("Total Time", "1h 30m", 1.5, "h"),
        ("上映時間", "1時間半", 1.5, "h"),
        ("保証", "6ヶ月", 6, "months"),
        ("Battery", "56Wh", 56, "Wh"),
        ("Calories", "473 kcal", 473, "kcal"),
        ("Calories", "473", 473, "kcal"),
        ("年齢", "23", 23, "years"),
        ("Age", "6 months", 6, "months"),
        ("Living rooms", "2 living rooms", 2, ""),
        ("Memory", "16GB 3200MHz DDR4", 16, "GB"),
        ("Storage", "512GB PCIe 4.0 x4 M.2 SSD", 512, "GB"),
        ("液晶", "14型ワイド 1920×1200", 14, "in"),
        ("Sensor", "24.2 megapixels", 24.2, "MP"),
    ],
)
def test_reads_quantities_as_people_write_them(attribute, value, number, unit):
    quantity = read(value, attribute)
    assert (quantity.number, quantity.unit.symbol) == (pytest.approx(number), unit)
    assert not quantity.is_range


@pytest.mark.parametrize(
    ("value", "low", "high", "unit"),
    [
        ("月給24万円〜32万円", 24e4, 32e4, "JPY/month"),
        ("300～500万円", 3e6, 5e6, "JPY"),
        ("5000〜1万円", 5000, 10000, "JPY"),
        ("$1–2 million", 1e6, 2e6, "USD"),
        ("$50,000 - $60,000 a year", 5e4, 6e4, "USD/year"),
        ("30 minutes to 2 hours", 30, 120, "min"),
    ],
)
def test_a_range_keeps_both_ends(value, low, high, unit):
    quantity = read(value)
    assert (quantity.number, quantity.upper, quantity.unit.symbol) == (low, high, unit)


@pytest.mark.parametrize(
    ("value", "iso"),
    [
        ("平成10年", "1998"),
        ("令和元年5月", "2019-05"),
        ("昭和四十五年十月一日", "1970-10-01"),
        ("2000年（平成12年）11月1日", "2000-11-01"),
        ("S45.10.1", "1970-10-01"),
        ("Sept. 8, 1987, in Oakland", "1987-09-08"),
        ("25/12/2020", "2020-12-25"),
        ("2021-03-04T10:00:00+09:00", "2021-03-04"),
        ("1998", "1998"),
    ],
)
def test_reads_dates(value, iso):
    assert read(value, "設立").date == iso


@pytest.mark.parametrize(
    ("attribute", "value"),
    [
        ("Price", "$3.499"),
        ("Price", "$5 off"),
        ("Price", "$10 $8"),
        ("Price", "1,2,3 円"),
        ("Price", "1299"),
        ("Revenue", "$120 (in millions)"),
        ("Revenue in thousands", "$120"),
        ("Weight", "1.250 g"),
        ("Weight", "1.500 kg"),
        ("Lamp life", "20.000 hours"),
        ("Weight", "1,250 kg (2.76 lb)"),
        ("Weight", "2 lb 30 oz"),
        ("Weight", "215"),
        ("Height", "6-2"),
        ("Size", "30 x 20 cm"),
        ("Memory", "8GB x 2"),
        ("Memory", "8GB x2"),
        ("Memory", "8GB (x2)"),
        ("Memory", "8GB 3200MHz + 8GB"),
        ("Storage", "Dual 512GB SSD"),
        ("Revenue", "$5 MM"),
        ("Revenue", "€5 Mio."),
        ("Jar capacity", "48 oz"),
        ("No.", "204"),
        ("Permit", "51872"),
        ("Serving", "1 cup"),
        ("建国", "843年"),
        ("Storage", "256 GB or 512 GB"),
        ("Graphics", "Lumen R60, 8 GB"),
        ("Network", "5G"),
        ("Link", "10 Gb"),
        ("Torque", "350 Nm"),
        ("Stock", "5 in stock"),
        ("Followers", "5m"),
        ("Rank", "1st"),
        ("Era", "1960s"),
        ("Stage", "4/5"),
        ("Angle", "160°"),
        ("Mass", "10² kg"),
        ("Density", "8.5 g/cm3"),
        ("Studio", "20th Century Pictures"),
        ("Film", "12 Years Later"),
        ("Phone", "5551234"),
        ("郵便番号", "110-8615"),
        ("Barcode on the box", "4901234567894"),
        ("勤務時間", "8:30〜17:15"),
        ("活動期間", "1979年 -"),
        ("設立", "平成40年"),
        ("設立", "2021年2月30日"),
        ("Date", "01/02/2024"),
        ("Date", "March 3, 2020 – April 4, 2021"),
    ],
)
def test_what_is_ambiguous_stays_text(attribute, value):
    assert read(value, attribute) is None


@pytest.mark.parametrize(
    ("attribute", "value", "qualifiers"),
    [
        ("価格", "1,100円（税込）", {"tax included"}),
        ("価格", "1,000円+税", {"tax excluded"}),
        ("価格（税抜）", "1,000円", {"tax excluded"}),
        ("Price", "£10 inc. VAT", {"tax included"}),
        ("価格", "1,000円（税込1,100円）", set()),
        ("従業員数", "311名（連結、2024年3月末現在）", {"consolidated"}),
        ("従業員数", "単体 248名", {"non-consolidated"}),
        ("年間休日", "120日以上", {"or more"}),
        ("Employees", "5,001+ employees", {"or more"}),
        ("Price", "Under $30", {"or less"}),
        ("Weight", "1 kg under load", set()),
        ("Time over", "5 min", set()),
        ("Change", "+1", set()),
    ],
)
def test_qualifiers_stay_with_their_own_number(attribute, value, qualifiers):
    assert read(value, attribute).qualifiers == qualifiers


def test_the_site_says_whose_dollar_and_casts_doubt_on_the_decimal_mark():
    assert read("$20", site="shop.com.au").unit.symbol == "AUD"
    assert read("1.500 kg", site="autos.de") is None
    pairs = [Pair("Gewicht", "1,500 kg", "page", 1), Pair("Preis", "19,99 €", "page", 1)]
    assert [f.quantity and f.quantity.number for f in read_facts(pairs)] == [None, 19.99]


@no_deadline
@given(st.integers(0, 10**13), st.sampled_from([",.", ".,", " ,", "'.", "\u202f,"]))
def test_every_style_of_grouping_gives_the_same_price(cents, marks):
    written = f"{cents // 100:,}".replace(",", marks[0]) + f"{marks[1]}{cents % 100:02}"
    assert read(f"{written} EUR").number == cents / 100


@no_deadline
@given(st.integers(1, 10**15 - 1), st.booleans())
def test_yen_written_in_sections_add_up(yen, is_full_width):
    sections = zip((10**12, 10**8, 10**4, 1), ("兆", "億", "万", ""), strict=True)
    text = "".join(f"{n:,}{name}" for size, name in sections if (n := yen // size % 10**4)) + "円"
    assert read(text.translate(FULL_WIDTH) if is_full_width else text).number == yen


@no_deadline
@given(
    st.integers(1, 99_999), st.sampled_from(list(GRAMS)), st.sampled_from(["", "約", "approx. "])
)
def test_a_mass_converts_and_ignores_hedges_and_width(tenths, unit, hedge):
    text = f"{hedge}{tenths / 10} {unit}"
    assert read(text).bounds()[0] == pytest.approx(tenths / 10 * GRAMS[unit])
    assert read(text.translate(FULL_WIDTH)) == read(text)


@no_deadline
@given(st.integers(1, 500), st.integers(0, 15), st.integers(0, 11))
def test_a_sum_of_parts_is_its_total(whole, ounces, inches):
    assert read(f"{whole} lb {ounces} oz").number == pytest.approx(whole + ounces / 16)
    height = read(f"{whole}' {inches}\"", "Height")
    assert height.bounds()[0] == pytest.approx((whole * 12 + inches) * 0.0254)


@no_deadline
@given(*[st.dates(date(1873, 1, 1), date(2100, 1, 1))] * 2)
def test_dates_in_every_form_agree_and_sort(day, other):
    era, first = next(era for era in ERAS if day.year >= era[1])
    forms = [
        f"{era}{day.year - first + 1}年{day.month}月{day.day}日",
        f"{day:%B} {day.day}, {day.year}",
        f"{day.day} {day:%b %Y}",
        f"{day:%Y/%m/%d}",
    ]
    assert {read(form).date for form in forms} == {day.isoformat()}
    assert (read(forms[0]).number < read(other.isoformat()).number) == (day < other)


@no_deadline
@given(st.integers(1, 999), st.integers(1, 999), st.sampled_from([" x ", " + ", ", ", " or ", "/"]))
def test_two_amounts_are_never_one_number(one, other, joint):
    assert read(f"{one} GB{joint}{other} GB", "Storage") is None


PIECES = "0 1 25 000 , . ' \" - ~ / ( ) $ € kg lb m 円 万 億 千 十 一 年 月 平成 元 約 ½ ² ٣ % to"


@settings(deadline=None, max_examples=500)
@given(
    st.lists(st.sampled_from([*PIECES.split(), " "]), max_size=9).map("".join)
    | st.text(max_size=20),
    st.sampled_from(["Weight", "Price", "設立", "従業員数", "Weight (kg)"]) | st.text(max_size=9),
)
def test_any_text_gives_an_ordered_finite_quantity_or_none(value, attribute):
    quantity = read(value, attribute)
    assert quantity is None or -1e40 < quantity.number <= quantity.upper < 1e40
