import pytest

from pageglean_host.store.addresses import page_key, site_named, without_secrets
from pageglean_host.system.errors import HostError

SITE = "https://shop.example"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (f"{SITE}/a?id=1", f"{SITE}/a?utm_source=x&id=1&fbclid=y&gclid=z"),
        (f"{SITE}/a?x=1&y=2", f"{SITE}/a?y=2&x=1"),
        (f"{SITE}/a", f"{SITE}/a#specifications"),
        (f"{SITE}/a", f"{SITE}/a#:~:text=16%20GB"),
        (f"{SITE}/", "HTTPS://Shop.Example:443"),
        (f"{SITE}/会社", f"{SITE}/%E4%BC%9A%E7%A4%BE"),
        ("https://例え.example/", "https://xn--r8jz45g.example/"),
        (f"{SITE}/a", f"{SITE}/a?scid=af_pc_etc#xtor=RSS-1"),
        (
            "https://www.amazon.co.jp/dp/B0ABCDEF12",
            "https://www.amazon.co.jp/Aster-14/dp/B0ABCDEF12/ref=sr_1_3?qid=17&th=1",
        ),
        ("https://www.youtube.com/watch?v=a", "https://www.youtube.com/watch?v=a&t=9s&si=x"),
        ("https://www.google.com/search?q=a", "https://www.google.com/search?q=a&ei=x&ved=y"),
    ],
)
def test_these_are_one_page(one, other):
    assert page_key(one) == page_key(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (f"{SITE}/a?id=1", f"{SITE}/a?id=2"),
        (f"{SITE}/#/a", f"{SITE}/#/b"),
        (f"{SITE}/#!a", f"{SITE}/#!b"),
        (f"{SITE}/#/a?id=1", f"{SITE}/#/a?id=2"),
        (f"{SITE}/file?ref=main", f"{SITE}/file?ref=v2"),
        (f"{SITE}/list?scid=12", f"{SITE}/list?scid=13"),
        (f"{SITE}/watch?t=1", f"{SITE}/watch?t=2"),
        ("https://www.google.com/search?q=a", "https://www.google.com/search?q=a&start=10"),
        (f"{SITE}/a", f"{SITE}/A"),
        (f"{SITE}/a", f"{SITE}:8000/a"),
    ],
)
def test_these_are_two_pages(one, other):
    assert page_key(one) != page_key(other)


@pytest.mark.parametrize(
    ("url", "kept"),
    [
        ("https://ann:pw@shop.example/a", f"{SITE}/a"),
        (f"{SITE}/a?id=1&access_token=abc&api_key=x", f"{SITE}/a?id=1"),
        (f"{SITE}/back?code=0123456789abcdef0&state=0123456789abcdef0", f"{SITE}/back"),
        (f"{SITE}/back#id_token=abc&expires=3", f"{SITE}/back#expires=3"),
        (f"{SITE}/a;jsessionid=ABC?x=1", f"{SITE}/a?x=1"),
        (f"{SITE}/reset-password/9f8e7d6c5b4a39281716", f"{SITE}/reset-password/"),
        (f"{SITE}/a?next=%2Fb%3Ftoken%3Dabc&x=1", f"{SITE}/a?x=1"),
        (f"{SITE}/a?X-Amz-Signature=abc", f"{SITE}/a"),
        (f"{SITE}/a?newPassword=x&oobCode=1&verification_code=123456&login_hint=a", f"{SITE}/a"),
        (f"{SITE}/a?ticket=ST-1856339-aA5Yuvrxzpv8Tau1&PHPSESSID=9f8e7d6c5b4a", f"{SITE}/a"),
        (f"{SITE}/(S(lit3py55t21z5v55vlm25s55))/a.aspx", f"{SITE}/a.aspx"),
    ],
)
def test_secrets_leave_an_address(url, kept):
    assert without_secrets(url) == kept


@pytest.mark.parametrize(
    "rest",
    [
        "/stock?code=7203",
        "/a?state=ohio&author=ann",
        "/a?utm_source=x",
        "/s?q=token+ring",
        "/a?",
        "/bugs?ticket=48213",
        "/talks?session_id=42&session=2024-spring&sig=network",
        "/item?tokenId=7&tokenizer=bpe&secretary=ito&pageToken=CAoQAA",
        "/s?key=wireless+noise+cancelling&state=Mecklenburg-Vorpommern",
        "/s?key=ノイズキャンセリングワイヤレスイヤホン",
        "/magic/2024-best-card-tricks",
        "/token/0xdac17f958d2ee523a2206206994597c13d831ec7",
    ],
)
def test_an_ordinary_address_is_kept_as_it_was(rest):
    assert without_secrets(SITE + rest) == SITE + rest


def test_a_site_is_named_by_host_or_address():
    names = ["shop.example", " *.Shop.Example ", "https://www.shop.example/a?b"]
    assert {site_named(name) for name in names} == {"shop.example"}
    with pytest.raises(HostError, match="not a site"):
        site_named("two words")
