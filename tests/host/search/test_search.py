import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pageglean.page.html_reader import read_html
from pageglean_host.history.recording import record_page, record_title
from pageglean_host.history.searching import search_pages
from pageglean_host.search.filters import Filters
from pageglean_host.store.database import transaction
from pageglean_host.store.visits import Visit
from pageglean_host.system.clock import DAY, now

COMPANY = "https://aoba.example/"


def store(db, url, html, days_ago=0):
    record_page(db, Visit(url, now() - days_ago * DAY), read_html(html))


def found(db, query, **filters):
    return [hit.page.url for hit in search_pages(db, query, Filters(**filters), 0, 10)]


@pytest.mark.parametrize(
    "query", ["東京", "資本金", "京", "本社は東京", "ﾒﾓﾘ", "１６ＧＢ", "東京 メモリ", "cafe", "c++"]
)
def test_words_are_found_in_mid_sentence_and_in_any_width(db, query):
    store(db, COMPANY, "<p>本社は東京都にあり、資本金は1億円。メモリ16GBのPC。Café, C++.")
    store(db, "https://other.example/", "<p>大阪の会社")

    assert found(db, query) == [COMPANY]


def test_exact_hits_are_ranked_by_title_then_repeats_then_brevity(db):
    filler = "Some other words follow here. "
    texts = [
        ("Heron", "A bird."),
        ("Notes", "A heron. " * 3 + filler * 5),
        ("Notes", "A heron. " + filler * 5),
        ("Notes", "A heron. " + filler * 50),
    ]
    for number, (title, text) in enumerate(texts):
        html = f"<title>{title}</title><p>{text}"
        record_page(db, Visit(f"https://birds.example/{number}", now()), read_html(html))

    hits = search_pages(db, "heron", Filters(), 0, 10)

    assert [hit.page.url[-1] for hit in hits] == list("0123")


def test_a_phrase_from_an_old_page_comes_first_among_three_thousand(db):
    store(db, COMPANY, "<title>Notes</title><p>She kept a lantern for the owls.", days_ago=21)
    with transaction(db):
        for number in range(3000):
            visit = Visit(f"https://news.example/{number}", now())
            record_title(db, visit, f"The owls {number}, a lantern for sale")

    assert found(db, "lantern for the owls")[0] == COMPANY


def test_filters_go_by_site_and_by_any_visit(db):
    store(db, COMPANY, "<p>owls", days_ago=10)
    store(db, COMPANY, "<p>owls")
    store(db, "https://www.shop.aoba.example/", "<p>owls", days_ago=5)
    store(db, "https://notaoba.example/", "<p>owls")

    assert len(found(db, "owl", site="aoba.example")) == 2
    assert len(found(db, "owl", site="https://WWW.Aoba.example/about")) == 2
    assert found(db, "owl", site="https://") == []
    assert found(db, "owl", until=now() - 7 * DAY) == [COMPANY]


def test_a_changed_page_is_found_by_its_new_words_only(db):
    store(db, COMPANY, "<p>herons", days_ago=1)
    store(db, COMPANY, "<p>egrets")

    assert (found(db, "herons"), found(db, "egrets")) == ([], [COMPANY])


@settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    st.text(" \"'*()-:^+.,;%_\\{}[]\0、。「」", max_size=8), st.sampled_from(["NOT", "OR", "NEAR"])
)
def test_punctuation_and_operators_are_text(db, punctuation, operator):
    if not found(db, "owls"):
        store(db, COMPANY, "<p>Owls not owls or owls near")

    assert found(db, f"{punctuation}owls {operator}{punctuation}") == [COMPANY]
