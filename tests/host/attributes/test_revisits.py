"""Only a change of the page is a change, and what the user did outlasts any extractor."""

from contextlib import closing

import pytest

from pageglean.attributes.pair import Extraction, Pair
from pageglean.page.html_reader import read_html
from pageglean_host.attributes import masking, pair_edits, pairs
from pageglean_host.attributes.earlier_values import earlier_values
from pageglean_host.attributes.kept_pairs import add_kept_pairs
from pageglean_host.history import recording, rereading
from pageglean_host.history.forgetting import follow_browser_deletion, forget_pages
from pageglean_host.store import pages
from pageglean_host.store.opening import open_store
from pageglean_host.store.visits import Visit
from pageglean_host.system.clock import DAY, now
from support.command_line import run

URL = "https://shop.example/kettle"
TODAY = now() - 60_000
CONCEPTS = {"Yours for": "Price"}


class Shop:
    """A real store, with the extractor in the test's hands: each pair is `[subject/]name=value`."""

    def __init__(self, db):
        self.db, self.found, self.id = db, [], None

    def extract(self, *_):
        stated = [
            (*text.partition("=")[0].rpartition("/"), text.split("=")[1]) for text in self.found
        ]
        return Extraction(
            [
                Pair(a, value, "page", 1, subject=s, concept=CONCEPTS.get(a, ""))
                for s, _, a, value in stated
            ]
        )

    def see(self, days_ago, *found, text=None, heading="Kettle", url=URL, **fields):
        self.found = found
        snapshot = read_html(f"<h1>{heading}</h1><p>{text or '<p>'.join(found)}")
        for name, value in fields.items():
            setattr(snapshot, name, value)
        visit = Visit(url, TODAY - days_ago * DAY, "profile")
        self.id = recording.record_page(self.db, visit, snapshot).page_id
        return self.id

    def reread(self, *found):
        self.found = found
        pages.mark_unread(self.db, [self.id])
        rereading.reread_page(self.db, self.id)

    def shown(self):
        return [
            f"{p.attribute}={p.value}"
            + (f" was {p.earlier.value}" if p.earlier else "")
            + (" kept" if p.last_shown else "")
            for p in pairs.shown_pairs(self.db, self.id)
        ]


@pytest.fixture
def shop(db, monkeypatch):
    shop = Shop(db)
    monkeypatch.setattr(recording, "extract_pairs", shop.extract)
    monkeypatch.setattr(rereading, "extract_pairs", shop.extract)
    return shop


def test_a_better_extractor_is_no_change_of_price(shop):
    for days_ago in (2, 1):
        shop.see(days_ago, "Price=$129", text="<s>$129</s> $99")
    shop.reread("Price=$99")
    assert shop.shown() == ["Price=$99"]
    assert earlier_values(shop.db, shop.id) == [("", "Price", "$129", TODAY - 2 * DAY)]
    shop.see(0, "Price=$89", text="<s>$129</s> $89")
    assert shop.shown() == ["Price=$89 was $99"]


def test_a_real_change_outlasts_a_better_extractor(shop):
    shop.see(2, "Price=$129", "Price=$99", "Ships=2 days")
    shop.see(1, "Price=$129", "Price=$89", "Ships=5 days")
    shop.reread("List price=$129", "Price=$89 incl. tax", "Ships in=5 days")
    assert shop.shown() == [
        "List price=$129",
        "Price=$89 incl. tax was $99",
        "Ships in=5 days was 2 days",
    ]


@pytest.mark.parametrize(
    "richer",
    [
        "<span style='text-decoration: line-through'>$129</span> $99",
        "$129 $99<details><summary>Details</summary>$79</details>",
    ],
)
def test_a_fuller_snapshot_of_the_same_page_is_no_change(shop, richer):
    shop.see(1, "Price=$129", "Offer=$99", text="$129 $99", version=1)
    price = "Price=$79" if "$79" in richer else "Price=$99"
    shop.see(0, price, text=richer)
    assert shop.shown() == [price]


def test_a_drop_is_a_change_though_the_old_price_is_still_shown(shop):
    shop.see(1, "Price=$129", version=1)
    shop.see(0, "Price=$99", text="<s>$129</s> $99")
    assert shop.shown() == ["Price=$99 was $129"]


@pytest.mark.parametrize(
    ("other", "heading"), [("SKU=K2", "Kettle"), ("Colour=Red", "Kettle"), ("Lid=Tin", "Teapot")]
)
def test_another_thing_at_the_address_is_no_change(shop, other, heading):
    shop.see(1, "Price=$129", "SKU=K1", "Colour=Blue")
    shop.see(0, "Price=$99", other, heading=heading)
    assert [line for line in shop.shown() if " was " in line] == []


def test_a_price_under_any_label_tells_a_variant(shop):
    shop.see(1, "Yours for=$129")
    shop.see(0, "Yours for=$129", "Lid=Tin")
    shop.see(0, "Yours for=$99")
    assert shop.shown() == ["Yours for=$99"]


def test_two_spellings_of_a_price_are_one_change(shop):
    shop.see(1, "Price=€129", "Price=€ 129")
    shop.see(0, "Price=€99", "Price=€ 99")
    assert shop.shown() == ["Price=€99 was € 129", "Price=€ 99"]


def test_a_visit_is_compared_with_how_the_last_one_opened(shop):
    shop.see(2, "Price=$99")
    shop.see(2, "Price=$129")
    shop.see(1, "Price=$99")
    assert shop.shown() == ["Price=$99"]
    shop.see(1, "Price=$129")
    shop.see(0, "Price=$89")
    assert shop.shown() == ["Price=$89 was $99"]


def test_what_a_deleted_visit_showed_does_not_come_back_as_an_earlier_value(shop):
    shop.see(2, "Seller=Volt")
    shop.see(1, "Seller=Zqgone", "Gift=Zqcard")
    follow_browser_deletion(shop.db, "profile", [], [TODAY - DAY], 0)
    shop.see(0, "Seller=Amp")
    assert shop.shown() == ["Seller=Amp was Volt"]
    assert "Zq" not in str(earlier_values(shop.db, shop.id))


def test_edits_and_kept_pairs_follow_their_pairs_through_a_reread(shop):
    old = ("Wt=1 kg", "Volume=2", "Lid=Tinn", "Ad=Buy now", "Share=Mail it", "Cord=1 m")
    shop.see(1, "Power=900 W")
    page = shop.see(0, *old)
    for attribute, original, value in [
        ("Wt", "1 kg", "1.1 kg"),
        ("Volume", "2", "1.7 l"),
        ("Lid", "Tinn", "Tin"),
        ("Cord", "1 m", "2 m"),
    ]:
        pairs.correct_pair(shop.db, page, "", attribute, original, value)
    pairs.hide_shown_pair(shop.db, page, "", "Ad", "Buy now")
    pair_edits.hide_attribute(shop.db, "shop.example", "Share", hidden=True)
    pair_edits.add_pair(shop.db, page, "Noise", "Low")

    for _ in range(2):
        shop.reread("Wt (net)=1 kg", "Volume=2 cups", "Cord=Black", "Ad=Buy now!", "Send=Mail it")
        assert shop.shown() == [
            "Wt (net)=1.1 kg",
            "Volume=1.7 l",
            "Cord=2 m",
            "Power=900 W kept",
            "Noise=Low",
            "Lid=Tin",
        ]


def test_one_subject_can_leave_a_correction_that_was_made_for_all(shop):
    page = shop.see(0, "Air/Weight=1 kg", "Pro/Weight=1 kg")
    pairs.correct_pair(shop.db, page, None, "Weight", "1 kg", "2 kg")
    pairs.correct_pair(shop.db, page, "Pro", "Weight", "1 kg", "1 kg")
    assert shop.shown() == ["Weight=2 kg", "Weight=1 kg"]


def test_an_export_restores_edits_of_one_pair_and_reports_no_false_change(
    shop, tmp_path, monkeypatch
):
    found = ("Air/Price=$99", "Pro/Price=$99", "Air/Price=$129")
    shop.see(1, "Air/Price=$79", "Pro/Price=$79", heading="Teapot")
    page = shop.see(0, *found)
    pairs.correct_pair(shop.db, page, "Pro", "Price", "$99", "$98")
    pairs.hide_shown_pair(shop.db, page, "Air", "Price", "$129")
    run("export", tmp_path / "all.jsonl")
    monkeypatch.setenv("PAGEGLEAN_HOME", str(tmp_path / "other"))
    run("import", tmp_path / "all.jsonl")
    with closing(open_store()) as shop.db:
        assert shop.shown() == ["Price=$99", "Price=$98"]


def test_masking_reaches_every_past_value_and_keeps_the_edits(shop):
    shop.see(1, "Code=Zq1", "Gift=Zq2")
    shop.see(0, "Code=Zq3", "Price=$1")
    page = shop.see(0, "Code=Zq4", "Note=Zq5", "Price=$2")
    add_kept_pairs(shop.db, page, [("", "Gift", "Zq2", "page", 1, "", TODAY)])
    pairs.correct_pair(shop.db, page, "", "Code", "Zq4", "Mine")
    pairs.hide_shown_pair(shop.db, page, "", "Note", "Zq5")

    def secrets():
        return {value for _, value in masking.past_values(shop.db, page) if "Zq" in value}

    assert secrets() == {f"Zq{number}" for number in range(1, 6)}
    masking.mask_past(shop.db, page, lambda _, value: value.replace("Zq", "**"))
    assert secrets() == set()
    shop.reread("Code=**4", "Note=**5", "Price=$2")
    assert shop.shown() == ["Code=Mine", "Price=$2", "Gift=**2 kept"]


def test_a_hidden_attribute_goes_with_the_last_page_that_has_it(shop):
    found = ("Share=Mail", "Lid=Tin", "Share=Post")
    first, other, last = (shop.see(0, pair, url=f"{URL}/{n}") for n, pair in enumerate(found))
    pair_edits.hide_attribute(shop.db, "shop.example", "Share", hidden=True, seen_on=first)
    forget_pages(shop.db, [first])
    assert pair_edits.hidden_attributes(shop.db) == [("shop.example", "Share")]
    forget_pages(shop.db, [last])
    assert pair_edits.hidden_attributes(shop.db) == []
    assert pages.all_page_ids(shop.db) == [other]
