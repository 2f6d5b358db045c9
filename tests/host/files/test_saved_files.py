"""Files as people really save them."""

import base64
import gzip
import json
import os
import quopri
import sys

import pytest

from pageglean.page import html_reader, snapshot_rules
from pageglean_host.files import intake, json_lines, saved_pages
from support.command_line import run, run_json

FACTS = {
    "商号": "髙橋精機株式会社",
    "資本金": "1億円",
    "所在地": "東京都港区①番地",
    "設立": "1999年4月",
}
ROWS = "".join(f"<tr><th>{name}</th><td>{value}</td></tr>\n" for name, value in FACTS.items())
PAGE = f"<html><head>%s<title>会社概要</title></head><body><table>{ROWS}</table></body></html>"
CLEAN = PAGE % ""


def declaring(charset):
    return PAGE % f'<meta http-equiv="Content-Type" content="text/html; charset={charset}">'


def mhtml(body, transfer, parameters=b""):
    return (
        b"From: <Saved by Blink>\r\nSubject: x\r\nMIME-Version: 1.0\r\n"
        b'Content-Type: multipart/related;\r\n\ttype="text/html";\r\n\tboundary="b"\r\n\r\n'
        b"--b\r\nContent-Type: text/html%s\r\nContent-Transfer-Encoding: %s\r\n\r\n%s\r\n"
        b"--b\r\nContent-Type: text/html\r\n\r\n<p>Advert: a frame\r\n--b--\r\n"
    ) % (parameters, transfer, body)


FORMS = {
    "Shift_JIS": declaring("Shift_JIS").encode("cp932"),
    "x-sjis": declaring("x-sjis").encode("cp932"),
    "undeclared Shift_JIS": CLEAN.encode("cp932"),
    "Shift_JIS called UTF-8": declaring("UTF-8").encode("cp932"),
    "UTF-8 called Shift_JIS": declaring("Shift_JIS").encode(),
    "UTF-8 called UTF-16": declaring("UTF-16").encode(),
    "UTF-8 after a long script": (PAGE % f"<script>{'a' * 2_000_000}</script>").encode(),
    "UTF-8 with a broken byte": CLEAN.encode() + b"<p>\xe3\x81",
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32")},
    "character references": CLEAN.encode("ascii", "xmlcharrefreplace"),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "NULs": CLEAN.replace("\n", "\0\n").encode(),
    "gzip": gzip.compress(CLEAN.encode(), mtime=0),
    "XHTML": (
        '<?xml version="1.0"?>'
        + (PAGE % '<script src="a.js"/>').replace("1億円", "<![CDATA[1億円]]><a id='x'/>")
    ).encode(),
    "MHTML": mhtml(quopri.encodestring(CLEAN.encode()), b"quoted-printable"),
    "MHTML in base64": mhtml(
        base64.encodebytes(CLEAN.encode("cp932")), b"base64", b";charset=sjis"
    ),
    "MHTML with a BOM": b"\xef\xbb\xbf" + mhtml(CLEAN.encode(), b"binary"),
    "MHT of one part": b"MIME-Version: 1.0\nContent-Type: text/html\n"
    b"Content-Transfer-Encoding: base64\n\n" + base64.encodebytes(CLEAN.encode()),
    "upper case": CLEAN.upper().encode(),
    "no end tags": CLEAN.replace("</th>", "").replace("</td></tr>", "").encode(),
    "unclosed in cells": CLEAN.replace("</th>", "<b>")
    .replace("</td></tr>", "<font><div>")
    .encode(),
    "stray end tags": CLEAN.replace("</th>", "</div></span></th>").encode(),
    "700 unclosed tags": CLEAN.replace("<body>", "<body>" + "<font>" * 700).encode(),
    "5,000 unclosed blocks": CLEAN.replace("<body>", "<body>" + "<div>" * 5000).encode(),
    "noscript in the head": (PAGE % "<noscript><p>Scripts: off</noscript>").encode(),
    "text after the end": CLEAN.replace("<table>", "</body></html><table>").encode(),
}


@pytest.fixture
def save(tmp_path):
    def save(name, content):
        file = tmp_path / "saved" / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return file

    return save


def shown(file):
    [result] = run_json("extract", file)
    return {
        pair["attribute"]: pair["value"] for pair in result["pairs"] if pair["origin"] == "page"
    }


def lines(*numbers, **extra):
    pages = ({"url": f"https://a.example/{n}", "html": CLEAN, **extra} for n in numbers)
    return "".join(json.dumps(page, ensure_ascii=False) + "\n" for page in pages)


def totals(*files, status=0):
    [result] = run_json("import", *files, status=status)
    return result["imported"], result["skipped"], result["failed"]


@pytest.mark.parametrize("form", FORMS)
def test_each_form_of_a_page_gives_the_pairs_of_the_clean_one(form, save):
    assert shown(save("page.html", FORMS[form])) == FACTS


@pytest.mark.parametrize(
    ("text", "encoding", "label"),
    [
        ("Café “crème” don’t £5", "cp1252", ""),
        ("Café “crème” don’t £5", "cp1252", "Shift_JIS"),
        ("don’t won’t it’s", "cp1252", "UTF-8"),
        ("Привет, это страница", "koi8-r", "koi8-r"),
        ("北京市海淀区中关村", "gbk", "gb2312"),
        ("서울특별시 강남구", "euc-kr", "euc-kr"),
        ("ﾒﾓﾘ", "cp932", "Shift_JIS"),
        ("これは日本語です", "iso-2022-jp", ""),
        ("東京都港区①番地", "euc_jis_2004", "EUC-JP"),
        ("これは日本語のページです。会社の概要をご案内します。", "euc-jp", ""),
        ("Łódź, świetna", "iso8859-2", "iso-8859-2"),
        ("10時～18時 a\\b~", "cp932", "Shift_JIS"),
    ],
)
def test_text_in_other_encodings_is_read_as_written(text, encoding, label, save):
    file = save("page.html", f"<meta charset={label}><title>{text}</title>".encode(encoding))
    assert saved_pages.read_page(file).title == text


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b"%PDF-1.7\n", "a PDF"),
        (b"\x89PNG\r\n", "a PNG image"),
        (b"\xff\xd8\xff\xe0", "a JPEG image"),
        (b"\x7fELF" + bytes(100), "binary"),
        (gzip.compress(CLEAN.encode(), mtime=0)[:40], "cut short"),
        (b"MIME-Version: 1.0\nContent-Type: image/png\n\nx", "no HTML"),
        pytest.param(b"<div>" * 60_000, "nests over 20,000", id="too deep"),
    ],
)
def test_a_file_that_is_no_page_is_named_and_does_not_stop_the_rest(content, cause, save):
    files = save("bad.html", content), save("good.html", CLEAN)
    bad, good = run_json("extract", *files, status=1)
    assert cause in bad["error"]
    assert good["pairs"]
    assert totals(*files, status=1) == (1, 0, 1)


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    missing, folder = run_json("extract", tmp_path / "missing.html", tmp_path, status=1)
    assert "no such file" in missing["error"]
    assert folder["error"]
    assert totals(tmp_path / "missing.jsonl", status=1) == (0, 0, 1)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("bom.jsonl", lines(1, 2).encode("utf-8-sig")),
        ("joined.jsonl", lines(1).encode("utf-8-sig") + lines(2).encode("utf-8-sig")),
        ("crlf.jsonl", lines(1, 2).replace("}\n", "}\r\n")),
        ("blank.jsonl", "\n \n" + lines(1) + "\n\n" + lines(2).rstrip()),
        ("powershell.jsonl", lines(1, 2).encode("utf-16")),
        ("unmarked.jsonl", lines(1, 2).encode("utf-16-le")),
        ("PAGES.JSONL.GZ", gzip.compress(lines(1, 2).encode())),
        ("unpacked.jsonl.gz", lines(1, 2)),
        ("pages.txt", lines(1, 2)),
        ("pandas.jsonl", lines(1, 2, visited_at=float("nan"), referrer=float("nan"))),
        ("extra.jsonl", lines(1, 2, topic="x\u2028y", visited_at=None)),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_each_form_of_json_lines_gives_the_same_pages(name, content, save):
    assert totals(save(name, content)) == (2, 0, 0)
    assert len(run_json("search", "資本金")) == 2


@pytest.mark.parametrize(
    "time",
    ["2026-03-14T00:00:00Z", "2026-03-14 09:00+09:00", 1773446400, "1773446400.0", 1773446400000],
)
def test_each_way_to_write_a_time_gives_the_same_visit(time, save, db):
    totals(save("pages.jsonl", lines(1, visited_at=time)))
    assert db.execute("SELECT visited_at FROM visits").fetchall() == [(1773446400000,)]


def test_bad_lines_are_named_by_number_and_the_totals_add_up(save):
    bad = {
        "not JSON": b'{"url": ',
        "not a JSON object": b"[1]",
        "missing required field `html`": b'{"url": "https://a.example/"}',
        "no scheme": b'{"url": "a", "html": ""}',
        "in two ways": lines(3, visited_at="01/02/2026").encode().strip(),
        "not UTF-8": lines(4).encode("cp932").strip(),
        "nested too deeply": b"[" * 100_000,
    }
    last = b'{"url": "https://a.example/2", "html": "<title>\\ud83d\\u0000</title>"}'
    file = save("pages.jsonl", b"\n".join([lines(1).strip().encode(), *bad.values(), last]))
    result = run("import", file, "--json", status=1)
    assert json.loads(result.stdout) == {"imported": 2, "skipped": 0, "failed": len(bad)}
    for number, (cause, line) in enumerate(zip(bad, result.stderr.splitlines(), strict=True), 2):
        assert line.startswith(f"{file}:{number}: ")
        assert cause in line


@pytest.mark.parametrize(
    ("content", "cause"),
    [("[\n" + lines(1, 2) + "]", "neither JSON"), ("%PDF-1.7\na\nb", "a PDF"), ("\n", "empty")],
)
def test_a_file_that_is_not_json_lines_gets_one_message(content, cause, save):
    [message] = run("import", save("pages.jsonl", content), status=1).stderr.splitlines()
    assert cause in message


def test_a_fault_of_ours_on_one_page_does_not_stop_the_rest(save, monkeypatch):
    read = intake.read_html
    monkeypatch.setattr(intake, "read_html", lambda html: read(html) if html else 1 / 0)
    assert totals(save("pages.jsonl", lines(1, html="") + lines(2)), status=1) == (1, 0, 1)


def test_a_folder_gives_its_pages_once_and_not_their_companions(save, db):
    for name in ("a.html", "deep/会社.HTM", "a_files/frame.html", "._a.html", "notes.md"):
        folder = save(name, CLEAN).parent
    if sys.platform == "linux":  # Only there can a name be other than Unicode.
        save(os.fsdecode("社.html".encode("cp932")), "<p>no title")
    count = 3 if sys.platform == "linux" else 2
    assert totals(folder) == totals(folder) == (count, 0, 0)
    assert db.execute("SELECT count(*) FROM visits").fetchone()[0] == count


@pytest.mark.parametrize(
    ("module", "limit"),
    [
        (snapshot_rules, "MOST_NODES"),
        (snapshot_rules, "MOST_CHARACTERS"),
        (html_reader, "MOST_ELEMENTS"),
    ],
)
def test_a_page_that_is_only_partly_read_says_so(module, limit, save, monkeypatch):
    monkeypatch.setattr(module, limit, 100)
    file = save("long.html", CLEAN + "<p>and so on" * 100)
    assert shown(file) == FACTS
    assert run_json("extract", file)[0]["partial"]
    assert "only its first part" in run("import", file).stderr


def test_what_unpacks_past_the_limit_is_refused(save, monkeypatch):
    assert (
        "over 64 MB"
        in run("extract", save("a.gz", gzip.compress(b" " * 10**7, mtime=0) * 99), status=1).stderr
    )
    monkeypatch.setattr(json_lines, "LARGEST_PAGE", 1000)
    assert totals(save("b.jsonl", lines(1) + "x" * 2000), status=1) == (1, 0, 1)
