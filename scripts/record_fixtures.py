"""Record a small store, its export and a conversation, for every later release to be tested on.

uv run scripts/record_fixtures.py

It replaces the fixtures of the current format, so run it only until that format is released.
"""

import base64
import gzip
import json
import os
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

import msgspec

from pageglean.page.html_reader import read_html
from pageglean_host.history.recording import record_title
from pageglean_host.history.rereading import bring_topics_up_to_date
from pageglean_host.messaging.handlers import HANDLER_MODULES, PROTOCOL
from pageglean_host.store.database import store_path
from pageglean_host.store.formats import current_format
from pageglean_host.store.opening import open_store
from pageglean_host.store.pages import find_page
from pageglean_host.store.visits import Visit
from pageglean_host.system.home import HOME_VARIABLE
from pageglean_host.topics.edits import rename_topic
from support.command_line import run
from support.formats import FIXTURES, contents, given_by_the_user
from support.host_process import HostProcess, frame
from support.stores import address, article, fill, store_page

LATER = 1_710_000_000_000
COMPANY = (
    "<title>会社概要</title><table><tr><th>商号<td>青葉精機株式会社"
    "<tr><th>資本金<td>1億円<tr><th>設立<td>1999年4月</table>"
)
Request = tuple[str, dict[str, Any]]


def make_store() -> list[Request]:
    """Returns the requests to make of it."""
    with closing(open_store()) as db:
        fill(db)
        store_page(db, "https://例え.example/会社?utm_source=x", COMPANY, LATER)
        record_title(db, Visit("https://old.example/#/a", LATER, "other"), "Only a title")
        bring_topics_up_to_date(db)
        pages = [find_page(db, address(number)) for number in (0, 3, 2)]
        query = (
            "SELECT id FROM memberships JOIN topics ON id = topic_id WHERE page_id = ?"
            " ORDER BY is_edited DESC, is_theme, membership DESC"
        )
        # No regrouping removes a topic that has a name, so these ids hold in any release.
        topics = [db.execute(query, (page,)).fetchone()[0] for page in pages[::2]]
        rename_topic(db, topics[1], "養蜂")
        bring_topics_up_to_date(db)
        db.execute("VACUUM")
    return reading_requests(pages[:2], topics[0]) + writing_requests(pages[1], *topics)


def reading_requests(pages: list[int], topic: int) -> list[Request]:
    table = {"format": "csv", "columns": [[page, ""] for page in pages], "rows": ["weight"]}
    return [
        ("hello", {}),
        ("settings", {}),
        ("admit", {"url": "https://www.bank.example/a?utm_source=x"}),
        ("page", {"url": address(0)}),
        ("stored_page", {"page_id": pages[0]}),
        ("timeline", {"limit": 5}),
        ("search", {"query": "serial3x", "filters": {"site": "site3.example"}}),
        ("search", {"query": "資本金 >= 1億円"}),
        ("find", {"query": "telescpoe site:site3.example", "limit": 2}),
        ("conditions", {"query": "weight < 5 kg"}),
        ("similar", {"page_id": pages[0], "limit": 2}),
        ("topics", {"limit": 3}),
        ("topic", {"topic_id": topic, "limit": 2}),
        ("topic_trail", {"topic_id": topic}),
        ("topic_overlap", {"topic_id": topic}),
        ("topics_state", {}),
        ("limit_effect", {"most_days": 30}),
        ("find_secrets", {}),
        ("export_part", {"after": 25}),
        ("compare", {"page_ids": pages, "language": "en"}),
        ("export_table", {"page_ids": pages, **table}),
        ("elsewhere", {"page_id": pages[0]}),
        ("comparable_pages", {"topic_id": topic}),
        ("browser_visits", {"profile": "test"}),
        ("stored_page", {"page_id": 9999}),
    ]


def writing_requests(page: int, topic: int, other_topic: int) -> list[Request]:
    snapshot = msgspec.to_builtins(read_html(article(50, words=3)))
    visit = {"url": address(50), "visited_at": LATER, "referrer": address(0)}
    listed = base64.b64encode(b"https://listed.example/a\n").decode()
    pair = {"page_id": page, "attribute": "Weight"}
    return [
        ("rename_topic", {"topic_id": topic, "label": "The night sky"}),
        ("move_page", {"page_id": page, "topic_id": other_topic}),
        ("merge_topics", {"topic_id": other_topic, "into": topic}),
        ("hide_topic", {"topic_id": topic}),
        ("rename_topic", {"topic_id": topic, "label": "A mistake"}),
        ("undo_topic_edit", {}),
        ("record", {**visit, "profile": "new", "snapshot": snapshot, "in_browser_history": True}),
        ("import_history", {"profile": "past", "visits": [{**visit, "title": "Hives"}]}),
        ("correct_value", {**pair, "original": "4 kg", "value": "4.2 kg"}),
        ("add_pair", {**pair, "value": "9 lb"}),
        ("add_pair", {**pair, "value": "a mistake"}),
        ("remove_pair", {**pair, "value": "a mistake"}),
        ("hide_pair", {"page_id": page, "subject": "", "attribute": "Color", "value": "Red"}),
        ("mask_secrets", {"page_ids": [page]}),
        ("withhold", {"url": "https://club.example/rota", "reason": "private"}),
        ("upload_part", {"upload": "a", "start": 0, "data": listed}),
        ("import_part", {"upload": "a", "name": "list.txt", "saved_at": LATER}),
        ("hide_attribute", {"page_id": page, "attribute": "Price"}),
        ("set_site_rule", {"site": "news.example", "rule": "no_highlights"}),
        ("change_settings", {"changes": {"paused": True}}),
        ("dismiss_notice", {}),
        ("forget", {"site": "site5.example"}),
        ("browser_deleted", {"profile": "other", "all_until": LATER}),
    ]


def converse(requests: list[Request]) -> list[dict[str, Any]]:
    if unasked := HANDLER_MODULES.keys() - {name for name, _ in requests}:
        sys.exit(f"Add these requests to the conversation: {', '.join(sorted(unasked))}")
    with HostProcess() as host:
        messages = (
            {"protocol": PROTOCOL, "id": number, "type": name, **fields}
            for number, (name, fields) in enumerate(requests, 1)
        )
        return [{"request": each, "reply": host.exchange(frame(each))} for each in messages]


def as_lines(values: list[Any]) -> bytes:
    return "".join(json.dumps(value, ensure_ascii=False) + "\n" for value in values).encode()


def main() -> None:
    files = {}
    with tempfile.TemporaryDirectory() as home:
        os.environ[HOME_VARIABLE] = home
        requests = make_store()
        files["store.sqlite3.gz"] = gzip.compress(store_path().read_bytes(), mtime=0)
        run("export", export := Path(home, "export.jsonl"))
        files["export.jsonl.gz"] = gzip.compress(export.read_bytes(), mtime=0)
        files["contents.jsonl"] = as_lines(contents())
        conversation = as_lines(converse(requests))
        files["conversation.jsonl"] = conversation.replace(home.encode(), b"/data")
        files["contents-afterwards.jsonl"] = as_lines(given_by_the_user(contents()))
    folder = FIXTURES / str(current_format())
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)
        print(folder / name)


if __name__ == "__main__":
    main()
