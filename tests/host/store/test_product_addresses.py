import pytest

from pageglean_host.store.addresses import page_key
from pageglean_host.store.pages import add_page, find_page

AMAZON = "https://www.amazon.co.jp"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (f"{AMAZON}/dp/B0ABCDEF12", f"{AMAZON}/gp/product/B0ABCDEF12/ref=x?psc=1"),
        (f"{AMAZON}/dp/B0ABCDEF12", f"{AMAZON}/-/en/Aster-14/dp/B0ABCDEF12"),
        (
            "https://www.ebay.de/itm/123456789012",
            "https://www.ebay.de/itm/Lamp/123456789012?hash=a",
        ),
        ("https://a.example/products/lamp", "https://a.example/collections/sale/products/lamp"),
    ],
)
def test_addresses_that_name_one_product_are_one_page(one, other):
    assert page_key(one) == page_key(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (f"{AMAZON}/dp/B0ABCDEF12", f"{AMAZON}/gp/product/B0ABCDEF13"),
        (f"{AMAZON}/dp/B0ABCDEF12", "https://www.amazon.com/gp/product/B0ABCDEF12"),
        (f"{AMAZON}/dp/B0ABCDEF12", f"{AMAZON}/product-reviews/B0ABCDEF12"),
        ("https://a.example/dp/B0ABCDEF12", "https://a.example/gp/product/B0ABCDEF12"),
        ("https://a.example/products/x", "https://a.example/collections/y/products/x?variant=2"),
    ],
)
def test_other_products_variants_and_sites_stay_apart(one, other):
    assert page_key(one) != page_key(other)


def test_a_page_that_format_1_stored_is_found_by_its_own_address(db):
    url = f"{AMAZON}/gp/product/B0ABCDEF12"
    earlier = add_page(db, url, "Aster", 1)
    db.execute("UPDATE pages SET key = ?", (url,))
    add_page(db, f"{AMAZON}/dp/B0ABCDEF12", "Aster", 2)
    assert find_page(db, url) == earlier
