import pytest

from pageglean.page.html_reader import read_html
from pageglean.page.text import plain_text
from pageglean_host.history.redaction import redact, redact_text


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
        ("Expires 2027 ", "4111 1111 1111 1111"),
        ("ACCOUNT NO. ", "12345678"),
        ("キーは", "eyJ" + "a" * 9 + ".bbbbbbbbb.ccccccccc"),
        ("key ", "github_pat_" + "a1" * 20),
        ("key ", "AIza" + "a" * 35),
        ("key ", "sk-" + "a1" * 24),
    ],
)
def test_a_secret_is_masked_and_the_length_stays(before, secret):
    assert redact_text(f"{before}{secret}.") == f"{before}{'•' * len(secret)}."


@pytest.mark.parametrize(
    "text",
    [
        "4111 1111 1111 1112",
        "JAN 4901234567894",
        "03-1234-5678",
        "3.4111111111111111",
        "1,299.00",
        " ".join(map(str, range(2000, 2030))),
        "shop.example/a?id=0123456789abcdef0&api_key=YOUR_KEY",
        "task-" + "a1" * 24,
    ],
)
def test_other_numbers_stay(text):
    assert redact_text(text) == text


@pytest.mark.parametrize(
    ("title", "secret"),
    [
        ("shop.example/a?id=1&{}&b=2", "token=9f8e7d6c5b4a39281716"),
        ("postgres://ann:{}@db.example/a", "hunter2"),
        ("-----BEGIN EC PRIVATE KEY-----{}-----END EC PRIVATE KEY-----", "\nMHcC\nAQE+/=\n"),
    ],
)
def test_secrets_in_written_addresses_and_key_files_are_masked(title, secret):
    assert redact_text(title.format(secret)) == title.format("•" * len(secret))


def test_a_long_run_that_keeps_starting_like_a_token_is_passed_over():
    # Trying each start to the end of the run would take hours.
    text = "eyJ" * 1_000_000

    assert redact_text(text) == text


def test_a_number_split_over_elements_is_masked():
    snapshot = read_html("<p>Card <b>4111 1111</b> <i>1111</i> 1111 paid</p>")
    lengths = [len(node.text) for node in snapshot.nodes]

    redact(snapshot)

    assert plain_text(snapshot) == f"Card {'•' * 19} paid"
    assert [len(node.text) for node in snapshot.nodes] == lengths
