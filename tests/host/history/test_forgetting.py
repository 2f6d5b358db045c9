import random
import shutil
from contextlib import closing

import pytest

from pageglean_host.attributes import pair_edits
from pageglean_host.history import forgetting
from pageglean_host.history.rereading import bring_topics_up_to_date
from pageglean_host.store.database import reading, transaction, used_bytes
from pageglean_host.store.erasure import erase, erasure_pending
from pageglean_host.store.opening import open_store
from pageglean_host.store.pages import count_pages, find_page
from pageglean_host.store.settings import change_settings
from pageglean_host.system.clock import DAY, now
from pageglean_host.upkeep.chores import chores_due, do_chores
from support.command_line import error_of, run, run_json
from support.stores import address, article, assert_sound, store_page, traces, user_data

SECRET_URLS = [f"https://www.quillfeather.example/zanzibarite/{n}" for n in range(4)]
SECRETS = [
    "zanzibarite",
    "quillfeather",
    "vexillography",
    "mumblecrust",
    "wobblegong",
    "snickerdoo",
]
SECRETS += ["ヌルヌルペンギン", "fizzlewick"]


def secret_page(number, model):
    return (
        f"<title>Zanzibarite vexillography {number}</title><h1>Zanzibarite vexillography</h1>"
        "<p>The zanzibarite of vexillography is a banner and a flag. ヌルヌルペンギン</p>"
        f"<table><tr><th>Mumblecrust<td>{number} cm<tr><th>Weight<td>3 kg"
        f"<tr><th>Model<td>{model}</table>"
    )


@pytest.fixture
def secret_topic(history, db, home):
    """Pages whose words are in every place that words reach. It is their topic's id."""
    for number, url in enumerate(SECRET_URLS):
        store_page(db, url, secret_page(number, "wobblegong"), now() - 2 * DAY, address(0))
        page_id = store_page(db, url, secret_page(number, "fizzlewick"), now() - DAY)
    store_page(db, address(0), article(0), 1_750_000_000_000, referrer=SECRET_URLS[0])
    pair_edits.add_pair(db, page_id, "Note", "snickerdoo")
    pair_edits.hide_attribute(db, "quillfeather.example", "Mumblecrust", hidden=True)
    bring_topics_up_to_date(db)
    db.execute("VACUUM INTO ?", (str(home / "backup"),))
    (home / "store.copies").mkdir()
    shutil.move(home / "backup", home / "store.copies/format-0.sqlite3")
    assert all(traces(home, word) for word in SECRETS)
    assert "store.sqlite3:topics" in traces(home, SECRETS[0]) + traces(home, SECRETS[2])
    return db.execute("SELECT topic_id FROM memberships WHERE page_id = ?", (page_id,)).fetchone()[
        0
    ]


def left_of_secrets(home):
    return {word: places for word in SECRETS if (places := traces(home, word))}


@pytest.mark.parametrize("way", ["pages", "site", "topic", "period"])
def test_forgotten_words_are_in_no_file_and_other_pages_stay(way, secret_topic, history, db, home):
    choice = {
        "pages": SECRET_URLS,
        "site": ["--site", "quillfeather.example"],
        "topic": ["--topic", secret_topic],
        "period": ["--since", "2025-07-01", "--yes"],
    }
    assert run_json("forget", *choice[way]) == [{"forgotten": 4}]
    assert left_of_secrets(home) == {}
    assert count_pages(db) == len(history["pages"])
    assert len(run_json("search", "serial5x")) == 1
    assert_sound(db)


def test_forgetting_everything_empties_every_table_but_the_settings(
    secret_topic, history, db, home
):
    assert run_json("forget", "--all", "--yes") == [{"forgotten": len(history["pages"]) + 4}]
    assert left_of_secrets(home) == {}
    assert traces(home, "Stargazing") == traces(home, "telescope") == []
    with closing(open_store(home.parent / "new/store.sqlite3")) as new:
        names = new.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall()
        sizes = [
            {name: len(store.execute(f"SELECT * FROM {name}").fetchall()) for (name,) in names}
            for store in (db, new)
        ]
    fuller = {name for name in sizes[0] if sizes[0][name] > sizes[1][name]}
    assert fuller == {"settings", "site_rules", "sqlite_sequence", "unwanted"}


def test_a_running_host_erases_before_it_replies(secret_topic, host, home):
    assert host.ask("forget", site="quillfeather.example") == {"forgotten": 4, "erased": True}
    assert left_of_secrets(home) == {}


def test_a_reader_delays_the_erasure_but_cannot_cancel_it(secret_topic, db, home):
    with closing(open_store()) as reader, reading(reader):
        count_pages(reader)
        forgetting.forget(db, forgetting.Selection(topic_id=secret_topic))
        erase(db, patience_seconds=0)
        assert erasure_pending(db)
    assert chores_due(db)
    do_chores(db)
    assert left_of_secrets(home) == {}
    assert not chores_due(db)


def test_no_order_of_storing_changing_and_forgetting_leaves_words_in_the_index(db, home):
    chooser, words, forgotten = random.Random(1), {}, []
    db.execute("PRAGMA synchronous = OFF")
    for _ in range(4):
        for number in chooser.sample(range(60), 35):
            word = "".join(chooser.choices("bcdfghjkmnpqrtvwxz", k=14))
            store_page(db, address(number), f"<title>{word}</title><p>{word} lamp")
            words.setdefault(number, []).append(word)
        for number in chooser.sample(sorted(words), 3):
            forgetting.forget_pages(db, [find_page(db, address(number))])
            forgotten += words.pop(number)
        erase(db)
    assert [word for word in forgotten if traces(home, word)] == []
    assert len(run_json("search", "lamp", "--limit", 99)) == len(words)


def test_forgetting_many_pages_at_once_leaves_nothing_of_them_in_the_index(history, db, home):
    def index():
        return db.execute("SELECT sum(length(block)) FROM search_index_data").get

    before = index()
    assert forgetting.forget_pages(db, range(3, 25)) == 22
    erase(db)
    assert index() < before / 6
    assert traces(home, "serial9x") == []
    assert db.execute("SELECT v FROM search_index_config WHERE k = 'secure-delete'").get == 1
    assert len(run_json("search", "serial1x")) == 1


def test_sweeping_deletions_need_a_yes_and_a_wrong_call_forgets_nothing(history, db):
    assert "--yes" in run("forget", "--all", status=2).stderr
    assert "--yes" in run("forget", "--until", "2030-01-01", status=2).stderr
    run("forget", status=2)
    run("forget", address(0), "--all", "--yes", status=2)
    assert "no longer exists" in error_of("forget", address(0), "--topic", 999)
    assert "not a site" in error_of("forget", address(0), "--site", "")
    assert "not in your history" in run("forget", "https://unknown.example/").stderr
    assert run_json("forget", "--site", "ite1.example") == [{"forgotten": 0}]
    assert user_data(db) == history


def test_the_age_limit_forgets_old_visits_and_pages_left_with_none(db, home):
    store_page(db, SECRET_URLS[0], secret_page(0, "wobblegong"), now() - 31 * DAY)
    store_page(db, address(0), article(0, Model="fizzlewick", Weight="1 kg"), now() - 40 * DAY)
    store_page(db, address(0), article(0, Model="Mark 2", Weight="1 kg"), now() - 29 * DAY)
    change_settings(db, {"most_days": 30})
    do_chores(db)
    assert [visit[0] for visit in user_data(db)["visits"]] == [address(0)]
    assert left_of_secrets(home) == {}


def test_the_size_limit_forgets_the_oldest_pages_and_no_more_than_it_must(db, store):
    with transaction(db):
        store_page(db, address(99), article(99), now() - 400 * DAY)
        for number in range(40):
            page = article(number, words=10 if number < 10 else 1200)
            store_page(db, address(number), page, now() - DAY + number)
    assert used_bytes(db) > 1_200_000
    change_settings(db, {"most_megabytes": 1, "most_days": 365})
    do_chores(db)
    assert 850_000 < store.stat().st_size <= 1_000_000
    kept = {page[0] for page in user_data(db)["pages"]}
    assert kept == {address(number) for number in range(40 - len(kept), 40)}
