"""The facts that people decide on, from a page's HTML to the numbers in its column."""

from hypothesis import given, settings
from hypothesis import strategies as st

from pageglean.attributes.extraction import extract
from pageglean.comparison.kinds import IN_JAPANESE, settled_concepts
from pageglean.comparison.labels import read_label
from pageglean.comparison.table import rows_of
from pageglean.page.html_reader import read_html
from support.things import NAME, PROSE, cases, columns, numbers, page, script, shop, table, tag


def rated(score, **more):
    return script(aggregateRating={"ratingValue": score, "reviewCount": 212, **more})


@cases(
    ("shown", "rating"),
    words=("<p>4.6 out of 5 stars</p>", (4.6, "/5")),
    votes=("<p><b>4.6</b> (212 reviews)</p>", (4.6, "/5")),
    class_name=('<span class="rating-value">4.6</span>', (4.6, "/5")),
    picture=('<i role="img" aria-label="Rated 4.6 out of 5"></i>', (4.6, "/5")),
    german=("<p>4,6 von 5 Sternen</p>", (4.6, "/5")),
    japanese=("<p>5つ星のうち4.6</p>", (4.6, "/5")),
    out_of_ten=("<p><span>8.8</span><span>/10</span></p>", (8.8, "/10")),
    markup=(rated("4.6"), (4.6, "/5")),
    scale_in_markup=('<b class="score">4.6</b>' + rated(4.6, bestRating=10), (4.6, "/10")),
    finer_markup=("<p>4.6 out of 5</p>" + rated(4.5712), (4.57, "/5")),
    stale_markup=("<p>4.6 out of 5</p>" + rated(4.2), (4.6, "/5")),
    photographs=("<p>1/5</p>", None),
    nobody_voted=(rated(5, reviewCount=0), None),
)
def test_a_rating_has_its_scale(shown, rating):
    assert numbers(shop(tag("$249") + shown)).get("Rating") == rating


def test_one_reviewers_stars_are_not_the_rating_and_reviewers_are_not_columns():
    reviews = "".join(
        f"<h3>{name}</h3><p>{stars} out of 5 stars</p>" + table(Age=age, Uses_it=use, Skill=stars)
        for name, stars, age, use in (("Imke", 2, 34, "Daily"), ("Tomas", 4, 51, "Weekly"))
    )
    html = shop(tag("$249")).replace("</main>", f"<h2>Reviews</h2>{reviews}")
    assert "Rating" not in numbers(html)
    assert len(columns(html)) == 1


HOME = {"Bedrooms": (4, ""), "Bathrooms": (2, ""), "Floor area": (185, "m²")}


@cases(
    "figures",
    one_line="<p>4 beds · 2 baths · 185 m²</p>",
    commas="<p>4 bd, 2 ba, 185 sqm</p>",
    items="<ul><li>4 Bedrooms<li>2 Bathrooms<li>185 m<sup>2</sup><li>600 m² plot</ul>",
    captions="<div><p>4<p>beds</div><div><p>2<p>baths</div><div><p>185<p>m²</div>",
    labels_above="<div><p>Beds<p>4</div><div><p>Baths<p>2</div><div><p>Size<p>185 m²</div>",
    table=table(Plot="600 m²", Bedrooms=4, Bathrooms=2, Size="185 m²"),
    german=table(Grundstück="600 m²", Wohnfläche="ca. 185 m²", Schlafzimmer=4, Badezimmer=2),
    french="<ul><li>6 pièces<li>4 chambres<li>2 salles de bain<li>185 m²<li>Terrain 600 m²</ul>",
    spanish="<ul><li>185 m² construidos<li>4 hab.<li>2 baños</ul>",
    italian="<ul><li>4 camere da letto<li>2 bagni<li>185 mq</ul>",
    dutch="<ul><li>185 m² wonen<li>600 m² perceel<li>4 slaapkamers<li>2 badkamers</ul>",
    joined="<ul><li><b>4</b>bed<li><b>2</b>bath<li><b>185</b>sqm<li><b>0.25</b>acre lot</ul>",
    caption_below="<div><p>185 m²<p>Wohnfläche ca.</div><div><p>600 m²<p>Grundstück ca.</div>"
    "<dl><dt>Schlafzimmer<dd>4<dt>Badezimmer<dd>2</dl>",
    others_in_the_building=table(Quartos=4, Banheiros=2, Metragem="185 m²")
    + "<ul><li>1 dormitório<li>2 dormitórios<li>3 dormitórios</ul>",
    colons="<p>Beds: 4 Baths: 2 Living area: 185 m² Lot size: 600 m²</p>",
    icons='<ul><li class="beds"><img>4<li class="stat-baths"><img><b>2</b><li>185 m²</ul>',
    chinese="<p>4室2厅2卫</p><p>185平米</p>",
)
def test_a_home_names_its_own_figures(figures):
    found = numbers(page(tag("€485,000") + figures + PROSE, "12 Alder Road, Millbrook"))
    assert {fact: found.get(fact) for fact in HOME} == HOME
    assert found["Price"] == (485_000, "EUR")


def test_the_title_fills_a_gap_that_the_page_leaves():
    html = page(f"{tag('£485,000')}<p>2 baths</p>{PROSE}", "Alder Road")
    found = numbers(html.replace("<title>", "<title>Three bedroom house for sale, "))
    assert (found["Bedrooms"], found["Bathrooms"]) == ((3, ""), (2, ""))


def test_similar_homes_lend_no_figures():
    others = '<h2>Similar homes</h2><ul><li><a href="/">Elm Row</a> 2 beds 1 bath 700 sqft</ul>'
    found = numbers(page(f"{tag('$485,000')}<p>4 beds 2.5 baths</p>{PROSE}{others}", "Alder Road"))
    assert (found["Bedrooms"][0], found["Bathrooms"][0], found.get("Floor area")) == (4, 2.5, None)


def test_a_japanese_flat_names_its_layout_and_its_walk():
    body = tag("4,980万円") + "<ul><li>3LDK<li>72.5㎡<li>青葉線「若竹」駅 徒歩5分</ul>"
    html = page(body + table(築年月="H22/7/1", 構造="RC造", 所在階="5階"), "若竹ハイツ", "ja")
    found = numbers(html)
    assert (found["Price"], found["Floor area"]) == ((49_800_000, "JPY"), (72.5, "m²"))
    assert (found["Walk to station"], int(found["Year built"][0])) == ((5, "min"), 2010)
    rows = {row.attribute: row.cells[0].pairs[0].value for row in rows_of(columns(html))}
    assert rows["間取り"] == "3LDK"


@cases(
    "details",
    line="<p>483 pages, Paperback</p><p>First published May 26, 1989</p>",
    shop=table(Publisher="Fenwick (May 26, 1989)", Language="English", Paperback="483 pages"),
    library=table(Published="1989", Description="xii, 483 p. ; 24 cm", Language="English"),
    german=table(Seitenzahl=483, Erscheinungsdatum="26. Mai 1989", Sprache="Deutsch"),
    japanese=table(発売日="1989/5/26", 言語="日本語", 文庫="483ページ"),
)
def test_a_book_has_its_pages_and_its_year(details):
    found = numbers(
        page(details + PROSE + table(Author="Imke Varrow", ISBN="9780000000002"), "Salt")
    )
    assert (found["Pages"], int(found["Release date"][0])) == ((483, ""), 1989)


@cases(
    "details",
    bare="<ul><li>2010<li>PG-13<li>2h 15m</ul>",
    french="<p>21 juillet 2010 en salle | 2h 15min | Drame</p>",
    labelled=table(Year=2010, Length="135 min", Country="Iceland"),
    markup=script("Movie", duration="PT2H15M", datePublished="2010-07-16"),
)
def test_a_film_has_its_running_time_and_its_year(details):
    head = '<meta property="og:type" content="video.movie">'
    found = numbers(page(details + PROSE, head=head))
    assert found["Running time"] in ((2.25, "h"), (135, "min"))
    assert int(found["Release date"][0]) == 2010


def test_a_recipe_shows_some_facts_and_marks_up_the_rest():
    markup = script(
        "Recipe",
        totalTime="PT90M",
        recipeYield=["4", "4 bowls"],
        nutrition={"calories": "420 calories"},
        recipeIngredient=["1 onion", "200 g barley"],
    )
    html = page(f"{markup}<p>Serves 6</p>{PROSE}")
    assert numbers(html) == {
        "Servings": (6, ""),
        "Total time": (1.5, "h"),
        "Calories": (420, "kcal"),
    }
    assert "1 onion\n200 g barley" in [fact.pair.value for fact in columns(html)[0].facts]


def test_a_sum_stands_in_for_a_missing_total_and_says_so():
    html = page(table(Prep="15 mins", Cook="1 hr", Serves=4) + PROSE, "Barley stew")
    [row] = [row for row in rows_of(columns(html)) if row.name == "totaltime"]
    assert (row.attribute, row.cells[0].number, row.unit) == ("Prep + cook time", 75, "min")


def test_the_pages_ontology_names_a_count_that_no_list_has():
    details = table(Make="Halden", Engine="2.0 L", Transmission="Manual", Horsepower="150 hp")
    html = page(f"{tag('$21,500')}<ul><li>5 seats<li>3 owls</ul>{details}", "Halden Tern")
    assert [name for name, found in numbers(html).items() if found[1] == ""] == ["seat"]


def test_a_shown_value_is_highlighted_where_it_stands():
    snapshot = read_html(page(tag("\n  $\n  485,000 ") + "<p>4\n beds | 2 baths</p>", "Alder Road"))
    texts = {
        pair.attribute: "".join(
            snapshot.nodes[s.node].text[s.start : s.end] for s in pair.value_spans
        )
        for pair in extract(snapshot).pairs
    }
    assert (texts["Price"], texts["Bedrooms"]) == ("$\n  485,000", "4\n beds")


def test_both_names_of_a_fact_share_a_row():
    assert [f for f, ja in IN_JAPANESE.items() if read_label(f).name != read_label(ja).name] == []
    assert settled_concepts()["価格"] == settled_concepts()["Price"]


PIECES = (
    "<p> <b> </b> <sup> </sup> <s> <h2> <li> <td> <table> 4 99 1,299 2010 . , - / ( ) : $ € ￥"
    " kr CHF 万 円 beds baths pages m² h min stars Price Rating Serves 徒歩 分 3LDK May \u200b \xa0"
)
JSON = st.recursive(
    st.sampled_from([None, True, 0, 4.5, "", "PT1H", "1.299", "1e999", NAME, "#o", "\ud800"]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(
            st.sampled_from(["@id", "@value", "price", "ratingValue", "value"]), inner
        )
    ),
    max_leaves=4,
)
PROPERTIES = "offers aggregateRating totalTime weight address nutrition additionalProperty"


@settings(deadline=None, max_examples=150, derandomize=True)
@given(
    st.lists(st.sampled_from([*PIECES.split(" "), " "]), max_size=25).map("".join),
    st.sampled_from(["Product", "House", "Recipe", "Movie", "Book"]),
    st.dictionaries(st.sampled_from(PROPERTIES.split()), JSON, max_size=3),
)
def test_any_page_gives_values_that_lie_in_its_text(body, kind, properties):
    snapshot = read_html(page(body, head=script(kind, **properties)))
    for pair in extract(snapshot).pairs:
        assert pair.value
        assert bool(pair.value_spans) == (pair.origin != "markup")
        assert all(s.start < s.end <= len(snapshot.nodes[s.node].text) for s in pair.value_spans)
