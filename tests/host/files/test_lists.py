"""Histories, bookmarks, address lists, web archives and saved pages that name their address."""

import gzip
import io
import json
import quopri
import time
import zipfile
from datetime import UTC, datetime

import pytest

from pageglean.errors import UnreadablePageError
from pageglean_host.files.times import read_time
from pageglean_host.store.rules import set_site_rule
from pageglean_host.system.clock import now
from support.command_line import run, run_json

ENTRIES = [
    (
        "https://mill.example/flour?kind=rye&kg=5",
        "Rye, spelt & wheat",
        datetime(2021, 2, 3, 9, 15, tzinfo=UTC),
    ),
    ("https://茶.example/", "お茶の淹れ方", datetime(2022, 7, 19, 18, 40, tzinfo=UTC)),
]
EXPECTED = [(url, title, int(date.timestamp() * 1000)) for url, title, date in ENTRIES]
URLS = [url for url, _, _ in ENTRIES]
ADDRESS = "https://www.mill.example/stones"
PAGE = "<html><head><title>Millstones</title></head><body><p>Dressed yearly.</p></body></html>"


@pytest.fixture(autouse=True)
def _in_greenwich(monkeypatch):
    if not hasattr(time, "tzset"):
        if time.timezone or time.daylight:
            pytest.skip("the time zone cannot be set here")
        yield
        return
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "UTC")
        time.tzset()
        yield
    time.tzset()


@pytest.fixture
def save(tmp_path):
    def save(name, content):
        file = tmp_path / "files" / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return file

    return save


def visits(db):
    query = "SELECT url, title, visited_at FROM visits JOIN pages ON pages.id = page_id"
    return list(db.execute(f"{query} ORDER BY visited_at, pages.id"))


def rows(form):
    return "".join(form.format(u=u, t=t, d=d, s=int(d.timestamp())) + "\n" for u, t, d in ENTRIES)


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def warc(url, date, body, status="200 OK", kind="text/html", more=""):
    block = f"HTTP/1.1 {status}\r\nContent-Type: {kind}\r\n{more}\r\n".encode() + body
    head = (
        f"WARC/1.0\r\nWARC-Type: response\r\nWARC-Target-URI: <{url}>\r\n"
        f"WARC-Date: {date:%FT%TZ}\r\n"
        f"Content-Type: application/http; msgtype=response\r\nContent-Length: {len(block)}\r\n\r\n"
    )
    return head.encode() + block + b"\r\n\r\n"


def chunked(data):
    return b"%x\r\n%s\r\n0\r\n\r\n" % (len(data), data)


PACKED = "Content-Encoding: gzip\r\nTransfer-Encoding: chunked\r\n"
RECORDS = [
    warc("https://mill.example/a.css", ENTRIES[0][2], b"p {}", kind="text/css"),
    warc("https://mill.example/lost", ENTRIES[0][2], b"<p>Lost", "404 Not Found"),
    *(
        warc(u, d, chunked(gzip.compress(f"<title>{t}</title><p>Text".encode())), more=PACKED)
        for u, t, d in ENTRIES
    ),
]
VISITS = [{"title": t, "url": u, "time_usec": int(d.timestamp()) * 10**6} for u, t, d in ENTRIES]
TAKEOUT = {"Browser History": VISITS, "Typed Url": [{"url": "https://typed.example/"}]}
NODES = [
    {"name": t, "url": u, "date_added": f"{int(d.timestamp()) + 11644473600}000000"}
    for u, t, d in ENTRIES
]
ACTIVITY = [{"title": f"Visited {t}", "titleUrl": u, "time": d.isoformat()} for u, t, d in ENTRIES]
FILES = {
    "plain.csv": "url,title,visited_at\n" + rows('{u},"{t}",{d:%FT%TZ}'),
    "german.csv": "sep=;\nTitle;Last Visit Time;URL\n" + rows("{t};{d:%d.%m.%Y %H:%M};{u}"),
    "titled.csv": "My history,,\n,,\nURL,Title,Date\n"
    + rows('{u},"{t}",{d:%m/%d/%Y %I:%M %p}\n,,')
    + "Total,2,",
    "two columns.csv": "order,date,time,title,url,visitCount\n"
    + rows('1,{d:%d/%m/%Y},{d:%T},"{t}",{u},3'),
    "履歴.csv": (
        "日時,タイトル,ＵＲＬ\r\n" + rows('{d:%Y}年{d:%m}月{d:%d}日 {d:%H}時{d:%M}分,"{t}",{u}')
    ).encode("cp932"),
    "unicode.txt": ("Address\tName\tVisited On\n" + rows("{u}\t{t}\t{d:%a, %d %b %Y %T}")).encode(
        "utf-16"
    ),
    "headless.csv": rows('{s},"{t}",{u}'),
    "pocket.csv": "title,url,time_added,tags,status\n" + rows('"{t}",{u},{s},,unread'),
    "bookmarks.html": "<!DOCTYPE NETSCAPE-Bookmark-file-1>\n<DL><DT><H3>Bar</H3><DL>"
    + rows('<DT><A HREF="{u}" ADD_DATE="{s}">{t}</A><DD>A note')
    + '<DT><A HREF="javascript:void(0)">Tool</A>',
    "History.json": json.dumps(TAKEOUT, indent=2),
    "minified.json": json.dumps(TAKEOUT),
    "safari.json": json.dumps({"metadata": {"browser_name": "Safari"}, "history": VISITS}),
    "Bookmarks": json.dumps({"roots": {"other": {"name": "Other", "children": NODES}}}, indent=3),
    "MyActivity.json": json.dumps(ACTIVITY),
    "visits.jsonl": "\n".join(map(json.dumps, VISITS)),
    "takeout.zip": zipped(
        {
            "Takeout/Chrome/履歴.json": json.dumps(TAKEOUT),
            "Takeout/Chrome/Extensions.json": '[{"url": "https://x.example"}]',
        }
    ),
    "crawl.warc": b"".join(RECORDS),
    "crawl.warc.gz": b"".join(map(gzip.compress, RECORDS)),
}


@pytest.mark.parametrize("name", FILES)
def test_each_entry_keeps_its_address_title_and_date_and_twice_doubles_nothing(name, save, db):
    file = save(name, FILES[name])
    for _ in range(2):
        run("import", file)
        assert visits(db) == EXPECTED


@pytest.mark.parametrize("name", ["plain.csv", "bookmarks.html", "takeout.zip", "crawl.warc"])
def test_the_block_list_holds_for_each_entry(name, save, db):
    set_site_rule(db, "mill.example", "block")
    run("import", save(name, FILES[name]))
    assert visits(db) == EXPECTED[1:]


def test_the_same_visits_from_two_lists_count_once_and_tokens_stay_out(save, db):
    run("import", save("a.csv", FILES["plain.csv"].replace("kg=5", "kg=5&token=a1")))
    run("import", save("b.json", FILES["History.json"]))
    assert visits(db) == EXPECTED


@pytest.mark.parametrize(
    ("form", "has_titles"),
    [
        ("{u}", False),
        ("# Note\n\n  {u}  ", False),
        ("1. {u}", False),
        ("{u} | {t}", True),
        ("- [{t}]({u})", True),
        ("{t}\n{u}\n", True),
    ],
)
def test_a_list_of_addresses_gives_a_page_for_each_and_one_visit(form, has_titles, save, db):
    for ending in ("", "\n"):
        run("import", save("list.txt", rows(form) + ending))
    assert [row[:2] for row in visits(db)] == [(u, t * has_titles) for u, t, _ in ENTRIES]


def test_dates_that_can_be_read_in_two_ways_stop_the_file_until_told(save, db):
    file = save("a.csv", "url,date\nhttps://a.example/,03/02/2021\nhttps://b.example/,04/02/2021")
    [message] = run("import", file, status=1).stderr.splitlines()
    assert "line 2: 03/02/2021" in message
    assert visits(db) == []

    run("import", file, "--dates", "day-first")
    assert visits(db)[0][2] == read_time("2021-02-03")


def test_a_bad_row_is_named_and_a_date_ahead_gives_way_to_the_files(save, db):
    file = save("a.csv", "url,date\nhttps://a.example/,soon\nhttps://b.example/,2612-01-01")
    bad, ahead = run("import", file, status=1).stderr.splitlines()
    assert "a.csv:2: 'soon' is not a time" in bad
    assert "in the future" in ahead
    assert [at <= now() for _, _, at in visits(db)] == [True]


@pytest.mark.parametrize(
    "written",
    [
        *(
            "20260314093000",
            20260314093000,
            "202603140930",
            1773480600,
            "1,773,480,600",
            1773480600000,
        ),
        *(
            1773480600000000,
            13417954200000000,
            46095.39583333,
            "2026/3/14 9:30",
            "14-Mar-2026 09:30",
        ),
        *("Sat Mar 14 2026 18:30:00 GMT+0900 (日本標準時)", "March 14, 2026 at 4:30 AM EST"),
        *("令和8年3月14日(土) 午前9時30分", "２０２６年３月１４日 ９：３０"),
    ],
)
def test_each_way_to_write_a_time_gives_the_same(written):
    assert read_time(written) == 1773480600000


@pytest.mark.parametrize(
    "written", ["9:30", "March", "2026", "1.77E+09", "31/31/2026", "inf", "-5"]
)
def test_what_is_no_whole_time_is_not_guessed_at(written):
    with pytest.raises(UnreadablePageError):
        read_time(written)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("notes.txt", "Buy flour.\nSee the mill.\n", "few or no addresses"),
        ("prices.csv", "item,price\nrye,3\n", "few or no addresses"),
        ("logins.csv", "name,url,username,password\na,https://a.example/,b,c", "passwords"),
        ("settings.json", '{\n"theme": "dark"}', "no address"),
        ("cut.json", FILES["History.json"][:90], "neither JSON"),
        ("export.json", '[{"pageglean": "page", "url": "https://a.example/"}]', "an export"),
        ("feed.xml", '<?xml version="1.0"?>\n<rss><channel/></rss>', "XML (<rss>)"),
        ("table.xlsx", zipped({"[Content_Types].xml": ""}), "as CSV"),
        ("photos.zip", zipped({"a.png": ""}), "unpack it"),
        ("cut.zip", FILES["takeout.zip"][:99], "damaged"),
        ("cut.warc", RECORDS[-1][:-30], "cut short"),
        ("styles.warc", RECORDS[0], "no HTML page"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_any_other_file_is_refused_with_its_cause(name, content, cause, save, db):
    assert cause in run("import", save(name, content), status=1).stderr
    assert visits(db) == []


@pytest.mark.parametrize("name", ["plain.csv", "bookmarks.html", "crawl.warc"])
def test_extract_does_not_take_a_list_for_a_page(name, save):
    assert run_json("extract", save(name, FILES[name]), status=1)[0]["error"]


SAVED = {
    "a.mhtml": f"From: <Saved by Blink>\r\nSnapshot-Content-Location: {ADDRESS}\r\n"
    "Content-Type: multipart/related; boundary=b\r\n\r\n--b\r\nContent-Type: text/html\r\n"
    f"Content-Transfer-Encoding: quoted-printable\r\n\r\n"
    f"{quopri.encodestring(PAGE.encode()).decode()}\r\n--b--",
    "a.mht": f"MIME-Version: 1.0\nContent-Type: text/html\nContent-Location: {ADDRESS}\n\n{PAGE}",
    "single.html": PAGE.replace(
        "<head>", f"<!--\n Page saved with SingleFile \n url: {ADDRESS} \n--><head>"
    ),
    "chromium.html": f"<!DOCTYPE html>\n<!-- saved from url=(0031){ADDRESS} -->\n{PAGE}",
    "firefox.html": PAGE.replace("<head>", f'<head><link href="{ADDRESS}" rel="canonical">'),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_saved_page_has_its_real_address_and_can_be_named_by_its_path(name, save, db):
    save("firefox_files/style.css", "")
    file = save(name, SAVED[name])
    run("import", file)
    assert [url for url, _, _ in visits(db)] == [ADDRESS]
    assert run_json("forget", file) == [{"forgotten": 1}]


def test_a_page_that_quotes_a_note_or_only_names_a_canonical_address_stays_a_file(save, db):
    quoting = PAGE.replace("<p>", f"<p><!-- saved from url=(0031){ADDRESS} -->")
    run("import", save("a.html", quoting), save("b.html", SAVED["firefox.html"]))
    assert [url[:5] for url, _, _ in visits(db)] == ["file:", "file:"]


def test_a_folder_gives_its_lists_and_the_users_own_folders_but_not_its_notes(save, db):
    folder = save("notes.txt", "Buy flour.").parent
    save("history.csv", FILES["plain.csv"])
    save("research_files/stones.html", SAVED["single.html"])
    save("research_files/stones_files/frame.html", "<p>An advertisement")
    assert run_json("import", folder) == [{"imported": 3, "skipped": 0, "failed": 0}]
    assert [url for url, _, _ in visits(db)] == [*URLS, ADDRESS]
