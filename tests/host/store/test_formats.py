"""What each earlier release wrote and said. scripts/record_fixtures.py recorded it."""

import gzip
import json
import re
from contextlib import closing

import pytest

from pageglean_host.store.formats import current_format
from pageglean_host.store.opening import open_store
from support.command_line import run_json
from support.formats import FIXTURES, contents, given_by_the_user
from support.host_process import frame
from support.stores import address, traces


@pytest.fixture(params=range(1, current_format() + 1))
def recorded(request):
    return FIXTURES / str(request.param)


@pytest.fixture
def earlier_store(recorded, store):
    store.parent.mkdir()
    store.write_bytes(gzip.decompress((recorded / "store.sqlite3.gz").read_bytes()))


def lines_of(file):
    return [json.loads(line) for line in file.read_bytes().splitlines()]


def assert_holds(found, expected):
    def data(rows):
        return sorted((row for row in rows if row[0] != "settings"), key=repr)

    assert data(found) == data(expected)
    # A later release may have more settings.
    assert [row for row in expected if row not in found] == []


def schema(db):
    rows = db.execute("SELECT name, coalesce(sql, '') FROM sqlite_schema")
    return {name: re.sub(r'--.*|\s|"', "", sql) for name, sql in rows}


def misfits(actual, recorded, place="reply"):
    """Where `actual` lacks a field of `recorded`, or has another type. Either may be null."""
    if actual is None or recorded is None:
        return []
    if isinstance(actual, dict) and isinstance(recorded, dict):
        shared = [key for key in recorded if key in actual]
        return [f"{place}.{key}" for key in recorded if key not in actual] + [
            each for key in shared for each in misfits(actual[key], recorded[key], f"{place}.{key}")
        ]
    if isinstance(actual, list) and isinstance(recorded, list):
        ways = ([misfits(item, old, f"{place}[]") for old in recorded] for item in actual)
        return [each for way in ways for each in min(way, key=len, default=[])]
    return [] if type(actual) is type(recorded) else [place]


def test_a_reply_may_gain_fields_and_change_values_but_not_types():
    recorded = {"a": [{"b": 1, "c": None}], "d": "x"}
    assert misfits({"a": [{"b": 2, "c": "y", "new": 0}], "d": ""}, recorded) == []
    assert misfits({"a": [{"b": "2", "c": None}]}, recorded) == ["reply.d", "reply.a[].b"]


def test_an_earlier_store_gets_the_schema_of_a_new_one(earlier_store, tmp_path):
    with closing(open_store()) as old, closing(open_store(tmp_path / "new.sqlite3")) as new:
        assert schema(old) == schema(new), "See 'Format' in docs/storage.md."


def test_an_earlier_store_opens_with_all_it_held(earlier_store, recorded, home):
    expected = lines_of(recorded / "contents.jsonl")
    assert_holds(contents(), expected)
    assert [hit["url"] for hit in run_json("search", "serial5x")] == [address(5)]
    assert len(run_json("search", "青葉")) == 1
    assert run_json("similar", address(5))[0]["similar"]
    run_json("rebuild")
    assert_holds(given_by_the_user(contents()), given_by_the_user(expected))


def test_what_an_earlier_release_indexed_can_be_forgotten(earlier_store, home):
    """The index drops a page's words only if it is given the very terms that it was given then."""
    assert traces(home, "serial5x")
    assert traces(home, "青葉")
    run_json("forget", address(5), "--site", "例え.example")
    assert traces(home, "serial5x") == traces(home, "青葉") == []


def test_an_earlier_export_gives_all_it_held(recorded):
    assert run_json("import", recorded / "export.jsonl.gz")[0]["failed"] == 0
    assert_holds(contents(), lines_of(recorded / "contents.jsonl"))


def test_an_earlier_conversation_can_be_had_again(earlier_store, recorded, host):
    for line in lines_of(recorded / "conversation.jsonl"):
        request, expected = line["request"], line["reply"]
        reply = host.exchange(frame(request))
        assert misfits(reply, expected) == [], request
        assert reply.get("error", {}).get("code") == expected.get("error", {}).get("code")
        assert bool(reply.get("result")) == bool(expected.get("result")), request
    # Format 1's release stored a visit twice if one profile recorded it and another imported it.
    doubled = ["visits", "https://site1.example/50", 1710000000000, "new"]
    expected = [
        row for row in lines_of(recorded / "contents-afterwards.jsonl") if row[:4] != doubled
    ]
    assert_holds(given_by_the_user(contents()), expected)
