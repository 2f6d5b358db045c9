import pytest

from pageglean.page.html_reader import read_html
from pageglean.page.text import plain_text
from pageglean_host.redaction import redact, redact_text


@pytest.mark.parametrize(
    ("before", "secret"),
    [
        ("Card ", "4111 1111 1111 1111"),
        ("Card ", "3782-822463-10005"),
        ("カード", "４１１１１１１１１１１１１１１１"),
        ("IBAN ", "GB82 WEST 1234 5698 7654 32"),
        ("SSN: ", "078-05-1120"),
        ("口座番号：", "1234567"),
        ("key=", "AKIA" + "A" * 16),
    ],
)
def test_a_secret_is_masked_and_the_length_stays(before, secret):
    assert redact_text(f"{before}{secret}.") == f"{before}{'•' * len(secret)}."


@pytest.mark.parametrize(
    "text",
    ["4111 1111 1111 1112", "JAN 4901234567894", "03-1234-5678", "3.4111111111111111", "1,299.00"],
)
def test_other_numbers_stay(text):
    assert redact_text(text) == text


def test_a_number_split_over_elements_is_masked():
    snapshot = read_html("<p>Card <b>4111 1111</b> <i>1111</i> 1111 paid</p>")
    lengths = [len(node.text) for node in snapshot.nodes]

    redact(snapshot)

    assert plain_text(snapshot) == f"Card {'•' * 19} paid"
    assert [len(node.text) for node in snapshot.nodes] == lengths
