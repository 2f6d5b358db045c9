import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pageglean_host.search import ranking, readings
from pageglean_host.system.clock import DAY, now
from pageglean_host.system.errors import HostError

KETTLES = ("Kettle care | Wipe the kettle dry.", "Kettle sizes | A kettle for two.")
GARDENS = ("庭の手入れ | 庭の草を抜きます。", "庭の広さ | 庭は広いほど楽しいものです。")


@pytest.mark.parametrize(
    ("query", "text"),
    [
        pytest.param("kettle limescsale", "limescale", id="letter added"),
        pytest.param("kettle ilmescale", "limescale", id="first letters swapped"),
        pytest.param("kettle farenhiet", "Fahrenheit", id="two slips"),
        pytest.param("kettle самовр", "самовар", id="slip in another script"),
        pytest.param("descal kettle", "descaler", id="unfinished"),
        pytest.param("kettle vinegar xylophone", "vinegar", id="extra word"),
        pytest.param("kettle buy", "bought", id="irregular verb"),
        pytest.param("kettle geese", "goose", id="irregular plural"),
        pytest.param("kettle aluminum", "aluminium", id="American"),
        pytest.param("kettle flavoured", "flavored", id="British"),
        pytest.param("kettle wifi", "Wi-Fi", id="hyphen dropped"),
        pytest.param("kettle tea-pot", "teapot", id="hyphen added"),
        pytest.param("kettle tea pot", "teapot", id="space added"),
        pytest.param("kettle 750ml", "750 ml", id="unit joined"),
        pytest.param("kettle temperature", "readWaterTemperature", id="camelCase"),
        pytest.param("kettle porcelain", "por&shy;ce&shy;lain", id="soft hyphen"),
        pytest.param("kettle Tromso", "Tromsø", id="stroked letter"),
        pytest.param("kettle d'arcy", "D’Arcy", id="apostrophe"),
        pytest.param("kettle inexpensive", "cheap", id="synonym"),
        pytest.param("kettle 台所", "kitchen", id="Japanese for English"),
        pytest.param("庭 rabbit", "ウサギ", id="English for Japanese"),
        pytest.param("庭 掘る", "穴を掘った", id="Japanese verb"),
        pytest.param("庭 涼しい", "とても涼しかった", id="Japanese adjective"),
        pytest.param("庭 スプリンクラー", "スプリンクラ", id="long vowel"),
        pytest.param("庭 すぷりんくらー", "スプリンクラー", id="hiragana"),
        pytest.param("庭 ｼｬﾍﾞﾙ", "シャベル", id="half width"),
        pytest.param("庭 ヴェランダ", "ベランダ", id="like sounds"),
        pytest.param("庭 林檎", "りんご", id="kana for kanji"),
        pytest.param("庭 りんご", "林檎", id="kanji for kana"),
        pytest.param("庭のスプリンクーラ", "スプリンクラー", id="slip in kana"),
    ],
)
def test_a_page_is_found_by_a_word_loosely_remembered(shelf, query, text, monkeypatch):
    is_japanese = "庭" in query
    first, second = GARDENS if is_japanese else KETTLES
    body = f"今朝の庭には、{text}。" if is_japanese else f"Our kettle, and then {text} again."
    shelf.fill(first, f"Diary | {body}", second)

    hit = shelf.find(query).hits[0]

    assert hit.page.title == "Diary"
    assert len(hit.snippet[1::2]) == 2
    monkeypatch.setattr(ranking, "MOST_PAGES_IF_THOROUGH", 0)
    assert shelf.titles(query)[0] == "Diary", "as in a large history"


def test_the_site_and_the_address_count(shelf):
    shelf.add("Notes | A kettle.", "https://www.copperworks.example/guides/whistling-one.html")
    shelf.fill(*KETTLES)

    assert shelf.titles("copperworks kettle")[0] == shelf.titles("whistling kettle")[0] == "Notes"
    assert shelf.titles("https://www.copperworks.example/guides/whistling-one.html?x=1") == [
        "Notes"
    ]
    assert shelf.titles("copperworks", is_exact=True) == []


@pytest.mark.parametrize(
    ("typed", "near"), [("latter", "letter"), ("thermos", "thermostat"), ("sofa", "couch")]
)
def test_a_word_as_typed_beats_a_near_one_in_a_title(shelf, typed, near):
    filler = "Nothing more happened on that long grey afternoon. " * 200
    shelf.fill(f"Diary | {filler} The {typed}.", f"The {near} | A {near}, {near} and {near}.")

    first, second = shelf.find(typed).hits

    assert (first.page.title, first.is_loose, second.is_loose) == ("Diary", False, True)


def test_rare_words_count_for_more_and_a_phrase_for_most(shelf):
    shelf.fill(*(f"Tea {number} | Tea in a cup." for number in range(8)))
    shelf.fill("Anvil | An anvil.", "Old | We kept a lantern for the owls.")
    shelf.fill("New | Owls dislike a lantern.")

    assert shelf.titles("cup anvil")[0] == "Anvil"
    assert shelf.titles("lantern for the owls") == ["Old", "New"]


def test_cpp_is_not_c(shelf):
    shelf.fill("Plain | Arrays in C.", "Plus | Arrays in C++17.", "Sharp | Arrays in C#.")

    for query, title in (("C", "Plain"), ("c++", "Plus"), ("C#", "Sharp")):
        assert shelf.titles(query) == shelf.titles(query, is_exact=True) == [title]


def test_corrections_and_words_left_out_are_told(shelf):
    shelf.fill("Diary | The kettle has limescale.", *KETTLES)

    corrected, partial = shelf.find("kettle limescsale"), shelf.find("kettle limescale zxqvjk")

    assert (corrected.corrections, corrected.left_out) == ({"limescsale": "limescale"}, [])
    assert not corrected.hits[0].is_loose
    assert (partial.corrections, partial.left_out) == ({}, ["zxqvjk"])
    assert (partial.hits[0].is_loose, partial.hits[0].missing) == (True, ["zxqvjk"])


@pytest.mark.parametrize("query", ["trombone glacier", "zxqvjk", "相撲の番付", "", "?!", '""'])
def test_nothing_near_gives_no_hits(shelf, query):
    shelf.fill(*KETTLES, *GARDENS)

    assert shelf.titles(query) == []


@pytest.mark.parametrize("query", ['"green tea"', "“green tea”", '"green tea" zxqvjk cup'])
def test_a_quotation_means_exactly_this(shelf, query):
    shelf.fill("A | A cup of green tea.", "B | A green cup of tea.", "C | A cup of green teas.")

    assert shelf.titles(query) == ["A"]


def test_clutter_ranks_below_real_pages(shelf):
    shelf.add("Diary | We bought a kettle at last.")
    shelf.add("kettle - Search results | kettle kettle", "https://shop.example/search?q=kettle")

    assert shelf.titles("kettle")[0] == shelf.titles("kettle", is_exact=True)[0] == "Diary"


def test_filters_narrow_a_query_and_each_can_be_removed(shelf):
    shelf.add("Steel | A steel kettle.", "https://shop.pots.example/1")
    shelf.add("Copper | A copper kettle.", "https://pots.example/2")
    shelf.add("Glass | A glass kettle.", "https://notpots.example/3")

    for is_exact in (False, True):
        assert shelf.titles("kettle site:pots.example -steel", is_exact=is_exact) == ["Copper"]
        assert shelf.titles("kettle -site:pots", is_exact=is_exact) == ["Glass"]
    narrowings = shelf.find('site:pots.example kettle -"a steel"').narrowings
    assert [each.rest for each in narrowings] == ['kettle -"a steel"', "site:pots.example kettle"]


def test_a_dated_search_shows_the_visit_within_its_dates(shelf):
    for days_ago in (1, 0):
        shelf.add("Twice | A kettle.", "https://twice.example/", days_ago)
    shelf.add("Old | A kettle.", days_ago=9)

    for query in ("kettle yesterday", "昨日見たkettle", "yesterday"):
        [hit] = shelf.find(query).hits
        assert (hit.page.title, round((now() - hit.visited_at) / DAY)) == ("Twice", 1)
    assert shelf.find("kettle since:2026-03-02 until:2026-03-01").has_reversed_dates


def test_words_of_a_title_are_no_date(shelf):
    shelf.add("Last Week Tonight | A show.", days_ago=60)

    assert shelf.titles("last week tonight") == ["Last Week Tonight"]
    assert shelf.titles("show last week") == []


def test_batches_of_hits_neither_repeat_nor_skip(shelf):
    shelf.fill(*(f"Page {n} | A kettle{' kettle' * (n % 7)} on a stove." for n in range(230)))

    batches = [shelf.titles("kettle stove", offset=start, limit=60) for start in range(0, 240, 60)]

    assert len({title for batch in batches for title in batch}) == 230


def test_an_old_page_is_found_by_words_that_newer_ones_crowd(shelf, monkeypatch):
    monkeypatch.setattr(readings, "_MOST_PAGES", 15)
    shelf.add("Both | A kettle and a stove.", "https://old.example/")
    shelf.fill(*(f"Page | A {word}." for word in ("kettle", "stove") * 110))

    assert shelf.titles("kettle stove")[0] == "Both"
    assert shelf.titles("kettle site:old.example") == ["Both"]


def test_a_query_that_is_too_long_is_refused(shelf):
    shelf.fill(*KETTLES)

    assert len(shelf.titles("kettle " * 142, is_exact=True)) == 2
    with pytest.raises(HostError, match="1,000 characters"):
        shelf.find("kettle " * 143)


PIECES = [
    *" \"“'*()-:^+#.%_\\\0\u0301\u00ad\ud800、ｶﾞİß™ー京",
    *("kettle", "site:", " -", "last week", "in May 0000", "on:9999-12-31", "999 years ago"),
    *("NOT", "食べた", "庭", "१२", "price < ", "5", "0月"),
]


@settings(
    derandomize=True, deadline=None, max_examples=300, suppress_health_check=list(HealthCheck)
)
@given(st.lists(st.sampled_from(PIECES), max_size=7).map("".join), st.booleans())
def test_any_query_gets_an_answer_whose_passages_are_on_their_pages(shelf, query, is_exact):
    text = "Ｋｅｔｔｌｅ™ ﾃﾞｽ İß NOT 5 京都の庭で食べた。 kettle"
    shelf.add(f"Odd | {text}", "https://odd.example/")

    for hit in shelf.find(query, is_exact=is_exact).hits:
        assert "".join(hit.snippet).strip("…") in text
        assert all(anchor in text for anchor in hit.anchors)
