"""Each kind of secret, in the ways that pages show it. Every key is made up as the test runs."""

import json
import random
import string
from html import escape

import pytest

from pageglean.page.html_reader import read_html
from pageglean_host.history.redaction import redact, redact_text
from pageglean_host.store.addresses import without_secrets

HEX, CAPITALS = "0123456789abcdef", string.ascii_uppercase + string.digits


def noise(length, alphabet=string.ascii_letters + string.digits, seed=0):
    return "".join(random.Random(f"{seed} {length}").choices(alphabet, k=length))


def kept_of(html):
    snapshot = read_html(html)
    redact(snapshot)
    return "".join(node.text + "".join((node.attributes or {}).values()) for node in snapshot.nodes)


def row(label, value="{}"):
    return f"<table><tr><th>{label}</th>\n<td>\n  {value}\n</td></tr></table>"


LINES = [noise(64, seed=n) for n in range(4)]
TAIL = noise(14) + "=="


def key_block(kind, *headers):
    edge = "-" * 5
    return "\n".join(
        [f"{edge}BEGIN {kind}{edge}", *headers, *LINES, TAIL, f"{edge}END {kind}{edge}"]
    )


PEM = key_block("PRIVATE" + " KEY")
PGP = key_block("PGP PRIVATE" + " KEY BLOCK", "Comment: made for the tests", "")
MY_NUMBER = "1234 5678 9018"


@pytest.mark.parametrize(
    "html",
    [
        f"<pre>{PEM}</pre>",
        f"<pre>{PGP}</pre>",
        f"<pre>{json.dumps({'private_key': PEM})}</pre>",
        f"<pre>{PEM.rpartition(chr(10))[0]}</pre><p>and so on</p>",
        "".join(f"<tr><td>{n}</td><td>{line}</td></tr>" for n, line in enumerate(PGP.split("\n"))),
        "<br>".join(f'"{line}\\n" +' for line in PEM.split("\n")),
        "<pre>Private-Lines: 5\n" + "\n".join([*LINES, TAIL]) + "</pre>",
    ],
    ids=["pem", "pgp", "json", "cut short", "numbered", "source code", "putty"],
)
def test_no_line_of_a_private_key_is_kept(html):
    kept = kept_of(html.replace("<tr>", "<table><tr>", 1))

    assert [line for line in [*LINES, TAIL] if line in kept] == []


@pytest.mark.parametrize(
    ("template", "secret"),
    [
        *(
            (f"<p>Use {start}{{}} here", noise(36))
            for start in ("gh" + "s_", "np" + "m_", "zq_live_")
        ),
        ("<p>wh" + "sec_{}", noise(32)),
        ("<p>shp" + "at_{}", noise(32, HEX)),
        ("<p>AS" + "IA{}", noise(16, CAPITALS)),
        ("<p>/bot123456789:" + "AA{}/getMe", noise(33)),
        ("<pre>export STRIPE_SECRET={}</pre>", noise(24)),
        ('<pre>{{"clientSecret": "{}", "id": 1}}</pre>', noise(20) + "~." + noise(9)),
        ("<pre>curl -H 'X-Api-Key: {}'</pre>", noise(32, HEX)),
        ("<pre>Authorization: Basic {}</pre>", noise(26) + "=="),
        ("<pre>AccountName=a;AccountKey={};Suffix=b</pre>", noise(40) + "+/" + noise(44) + "=="),
        ("<p>Your API key is {}.", noise(20)),
        ("<h3>Secret key</h3><button>Copy</button><div>{}</div>", noise(40)),
        ("<p>アクセストークン：{}", noise(30)),
        (row("Licence key"), "-".join(noise(5, CAPITALS, n) for n in range(5))),
        (row("API token (production)"), "3f2b8c1e-7a4d-4e9b-b2c6-91d0e5f7a3c8"),
        ("<p>Post to https://hooks.chat.example/services/T01/B02/{}", noise(24)),
        ("<p>Open https://a.example/password/reset/{} today", noise(40, HEX)),
        ("<meta itemprop='url' content='https://a.example/?token={}'>", noise(30)),
        ("<pre>JWT_SECRET: {}</pre>", noise(12)),
        ("<pre>SECRET_KEY = '{}'</pre>", "x9$k@2!mq#7v(w0z^b4r8"),
        ('<pre>{{"kty": "EC", "d": "{}"}}</pre>', noise(43)),
        ("<pre>curl -u ann:{} https://a.example</pre>", "plum-tree9"),
        ("<pre>mysql -u root -p{}</pre>", "plum-tree9"),
        *(
            (f"<p>{start}{{}}", "Kx83mdq2")
            for start in ("Password - ", "【パスワード】", "仮パスワード → ")
        ),
        ("<p>The password for the guest network is {}", "Harbour-77"),
        ("<p>Password: {}</p>", "sunflower"),
        ("<p>Password: {}</p>", "x7(Kq!2z"),
        ("<p>Passphrase: {}</p>", "maple river copper tent"),
        ("<p>Your temporary password is {}</p>", "Tulip-4821"),
        ("<p>Wi-Fi password <b>{}</b></p>", "harbour2024"),
        ("<p>初期パスワードは「{}」です。", "Kx83mdq2"),
        ("<p>ＰＷ：{}", "ａｂ１２ｃｄ３４"),
        ("<div>Password</div><div>{}</div>", "Tr0ub4dor&3"),
        ("<pre>mysql --password={} db</pre>", "s3cr3tPw"),
        ("<pre>&lt;password&gt;{}&lt;/password&gt;</pre>", "s3cr3tPw"),
        ("<pre>dbPassword = '{}'</pre>", "two words 9"),
        (row("Password"), "48213377"),
        (row("暗証番号"), "4821"),
        ("<p>Your verification code is {}.", "482133"),
        ("<table><tr><th>Site<th>User<th>Password<tr><td>a<td>b<td>{}</table>", "plum-tree9"),
        ("<h2>Recovery codes</h2><p>Keep them safe.<li>48f1c-22ac9<li>{}", "91be7-03d7a"),
        *(
            (f"<p>{name}：{{}}", MY_NUMBER)
            for name in ("マイ・ナンバー", "MY NUMBER", "個人番号(12桁)")
        ),
        (row("マイナンバー"), "１２３４－５６７８－９０１２"),
        ("<p>個人番号の一覧です。" + "あ" * 99 + "<p>山田 {}", MY_NUMBER),
        (row("Passport number"), "TK4821337"),
    ],
)
def test_a_secret_is_not_kept(template, secret):
    assert secret in template.format(secret)
    assert "•" * len(secret) in kept_of(template.format(escape(secret)))


@pytest.mark.parametrize(
    "html",
    [
        f"<pre>{key_block('PUBLIC KEY')}</pre>",
        f"<pre>{key_block('CERTIFICATE')}</pre>",
        "<p>It begins with -----BEGIN PRIVATE" + " KEY----- and it ends with -----END",
        f"<p>ssh-ed25519 AAAAC3{noise(60)} ann@host",
        f"<p>integrity sha384-{noise(64)}",
        f"<p>Fix token refresh</p><p>{noise(40, HEX)}",
        row("Public key", noise(44)),
        row("Order", "3f2b8c1e-7a4d-4e9b-b2c6-91d0e5f7a3c8"),
        row("Key", "C-sharp minor"),
        row("Password", "Required"),
        row("Password", "8-64 characters"),
        row("Password", "must contain one digit"),
        row("パスワード", "8文字以上"),
        row("Day Pass", "$30/Day"),
        row("Pin", "24-pin ATX"),
        row("Token", "ERC-20"),
        row("Passcode", "6-digit"),
        row("Key", "ISBN9784101010014"),
        "<p>Password:</p><p>Forgot it?</p>",
        "<nav><p>Password</p><p>Settings</p></nav>",
        "<pre>password = getpass()\npassword = os.environ['PW']\npassword: ${DB_PASSWORD}</pre>",
        "<pre>api_key = 'YOUR_API_KEY_HERE'\ntoken = response.json().accessToken</pre>",
        "<p>The password is hashed with SHA-256.",
        "<p>マイナンバー総合フリーダイヤル 0120-95-0178",
        "<p>お問い合わせ番号 1234-5678-9018",
    ],
)
def test_what_only_resembles_a_secret_is_kept(html):
    assert "•" not in kept_of(html)


@pytest.mark.parametrize("seed", range(20))
def test_whatever_chance_draws_a_labelled_key_and_a_reset_link_lose_it(seed):
    for key in (noise(24, seed=seed), noise(32, HEX, seed), noise(32, CAPITALS, seed)):
        assert key not in redact_text(f"api_key: {key}")
        assert key not in without_secrets(f"https://a.example/users/password/new/{key}")


@pytest.mark.parametrize(
    ("address", "kept"),
    [
        ("/a?x=1;token={}", "/a?x=1"),
        ("/a?token={};x=1", "/a?x=1"),
        ("/a?x=1&resourcekey={}&y=2", "/a?x=1&y=2"),
        ("/a?t={}#top", "/a#top"),
        ("/#/join?token={}", "/#/join"),
        ("/#/reset/{}", "/#/reset/"),
        ("/paste/7#{}", "/paste/7"),
        ("/accounts/reset/MTQ/{}/", "/accounts/reset/MTQ//"),
        ("/email/verify/12/{}?expires=1", "/email/verify/12/?expires=1"),
        ("/forgotPassword.aspx?u=7&id={}", "/forgotPassword.aspx?u=7"),
        ("/api/webhooks/12/{}", "/api/webhooks/12/"),
        ("/go?to=https%3A%2F%2Fb.example%2Finvite%2F{}", "/go"),
    ],
)
def test_a_token_leaves_an_address_and_cleaning_twice_changes_nothing(address, kept):
    cleaned = without_secrets("https://a.example" + address.format(noise(32)))

    assert cleaned == without_secrets(cleaned) == f"https://a.example{kept}"


@pytest.mark.parametrize(
    "address",
    [
        f"/ann/auth/commit/{noise(40, HEX)}",
        f"/ann/login-kit/blob/{noise(40, HEX)}/a.py",
        f"/@ann/how-to-reset-a-router-{noise(12, HEX)}",
        f"/passwords/why-we-reuse-them-{noise(12, HEX)}",
        f"/authors/{noise(22)}",
        f"/watch?v={noise(11)}&list={noise(34)}&t=95",
        "/manual#HTTPBasicAuthHandler2Usage",
        "/list?sortkey=price_ascending_2024",
    ],
)
def test_an_address_that_only_names_its_page_is_kept_whole(address):
    assert without_secrets(f"https://a.example{address}") == f"https://a.example{address}"


@pytest.mark.parametrize(
    "unit",
    ["password:", "key=", "/reset/", "?a=", "PRIVATE" + " KEY-----", "1", "a_", "backup codes "],
)
def test_a_long_run_of_false_beginnings_does_not_hide_what_follows(unit):
    text = f"{unit * 5000} card 4111 1111 1111 1111"

    assert redact_text(text).endswith("•" * 19)
