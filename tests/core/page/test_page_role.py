import pytest

from pageglean.page.html_reader import read_html
from pageglean.page.role import page_role, typed_search

URL = "https://coast.example/stories/keeper"
STORY = "<p>The keeper climbed the tower each night, and trimmed the wick until dawn.</p>" * 60
MENU = "<nav>" + "".join(f"<p><a href=/>Section {n}</a></p>" for n in range(40)) + "</nav>"


def role(title, body="", url=URL):
    return page_role(read_html(f"<title>{title}</title>{body}"), url)


@pytest.mark.parametrize(
    ("title", "body"),
    [
        ("404 Not Found", ""),
        ("Page not found | Coast", STORY),
        ("Coast", f"{MENU}<h2>404</h2><p>Sorry, this article is no longer available.</p>"),
        ("Coast", "<h1>Uh-oh! We couldn’t find that page</h1><p>Try the archive.</p>"),
        ("Coast | 503: Service unavailable", "<p>Come back in an hour.</p>"),
        ("海辺通信", "<p>お探しの記事は削除されたか、掲載期間が終了しました。</p>"),
        ("coast.example is for sale", "<p>Make an offer.</p>"),
    ],
)
def test_errors(title, body):
    assert role(title, body) == "error"


@pytest.mark.parametrize(
    ("title", "body"),
    [
        ("Just a moment...", ""),
        ("Coast", "<p>Please show that you are not a robot.</p>"),
        ("Sign in to Coast", "<p>Welcome back.</p>"),
        ("Members’ login area", "<p>Name <input> Password <input type=password></p>"),
        (
            "Before you continue to Coast",
            "<p>We use cookies and data to keep things going.</p>" * 40,
        ),
        ("海辺通信", "<p>続きを見るにはログインが必要です。</p>"),
    ],
)
def test_walls(title, body):
    assert role(title, body) == "wall"


@pytest.mark.parametrize(
    ("title", "body"),
    [
        ("How to mend a 404 Not Found error", STORY),
        ("404 Not Found - HTTP reference", STORY),
        ("Why is my page not found after a deploy? - Forum", ""),
        ("The last keeper", f"{STORY}<p>Log in to read the comments.</p><input type=password>"),
        ("Brass lamp", "<p>Price: $404. In stock.</p><p>Name <input type=password></p>"),
        ("The last keeper", MENU + STORY),
        ("", ""),
    ],
)
def test_a_page_that_only_speaks_of_errors_or_logins_is_content(title, body):
    assert role(title, body) == "content"


@pytest.mark.parametrize(
    ("url", "title", "body", "search"),
    [
        ("https://find.example/?q=brass+lamp&hl=en", "brass lamp at Find", "", "brass lamp"),
        ("https://shop.example/s?k=brass+lamp", "Shop : brass lamp", "", "brass lamp"),
        ("https://blog.example/?s=wick", "You searched for wick", "", "wick"),
        ("https://a.example/l?x=wick", "Wick | A", "<p>12 results for wick</p>", "wick"),
        ("https://a.example/search/oil%20lamp", "Oil lamp | A", "", "oil lamp"),
        ("https://a.example/find?query=wick", "Search | A", "", "wick"),
        ("https://a.example/?p=%E7%81%AF%E5%8F%B0", "「灯台」の検索結果", "", "灯台"),
    ],
)
def test_results_and_the_search_that_was_typed(url, title, body, search):
    assert role(title, body, url) == "results"
    assert typed_search(url, title) == search


@pytest.mark.parametrize(
    "url", [f"{URL}?keywords=keeper", f"{URL}?p=12", f"{URL}?tab=keeper", "http://[bad/?q=keeper"]
)
def test_a_page_reached_by_a_search_is_not_its_results(url):
    assert role("The last keeper", STORY, url) == "content"


def test_a_front_page_is_home_only_if_it_leads_on():
    assert role("Coast", MENU + STORY, "https://coast.example/en/") == "home"
    assert role("Archive", MENU) == "home"
    assert role("Coast", STORY, "https://coast.example/") == "content"
