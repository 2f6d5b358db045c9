import pytest

from pageglean.page.sites import domain_of, owners_labels


@pytest.mark.parametrize(
    ("host", "domain", "labels"),
    [
        ("example.com", "example.com", ["example"]),
        ("shop.example.co.jp", "example.co.jp", ["shop", "example"]),
        ("docs.ann.github.io", "ann.github.io", ["docs", "ann"]),
        ("m.shop.example", "shop.example", ["m", "shop"]),
        ("gov.uk", "gov.uk", ["gov"]),
        ("localhost", "localhost", ["localhost"]),
    ],
)
def test_a_site_is_what_one_owner_registered(host, domain, labels):
    assert (domain_of(host), owners_labels(host)) == (domain, labels)


@pytest.mark.parametrize("host", ["192.0.2.1", "2001:db8::1", ""])
def test_a_number_or_a_file_has_no_parent(host):
    assert domain_of(host) == host
