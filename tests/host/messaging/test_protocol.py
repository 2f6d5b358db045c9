"""A real host process keeps to docs/protocol.md."""

import json
import re
import sys
from pathlib import Path
from typing import get_args

import msgspec
import pytest

from pageglean_host.messaging.handlers import HANDLER_MODULES, handler_of
from pageglean_host.system.errors import Code
from support.host_process import HostProcess, RefusedError, frame

MANUAL = (Path(__file__).parents[3] / "docs/protocol.md").read_text(encoding="utf-8")
NOISY_HOST = """
import os, runpy
from pageglean_host.messaging.handlers import settings
hello = settings.hello
def noisy(session, request: settings.Empty):
    print("from Python", flush=True)
    os.write(1, b"from C")
    return hello(session, request)
settings.hello = noisy
runpy.run_module("pageglean_host.messaging", run_name="__main__")
"""


def elided(actual, example):
    """`actual`, with an ellipsis wherever the example has one."""
    if example == "…":
        return example
    if isinstance(actual, dict) and isinstance(example, dict):
        return {key: elided(value, example.get(key)) for key, value in actual.items()}
    if isinstance(actual, list) and isinstance(example, list) and len(actual) == len(example):
        return list(map(elided, actual, example))
    return actual


def test_the_manuals_examples_are_one_real_conversation():
    exchanges = re.findall(r"((?:^→ .*\n)+)← (.*)", MANUAL, re.MULTILINE)
    assert len(exchanges) >= 7
    with HostProcess() as host:
        for requests, example in exchanges:
            frames = b"".join(frame(line[2:].encode()) for line in requests.splitlines())
            assert elided(host.exchange(frames), json.loads(example)) == json.loads(example)


def test_the_manual_lists_every_request_with_its_fields():
    rows = re.findall(r"^\| `(\w+)` \|([^|]*)\|[^|]*\|$", MANUAL, re.MULTILINE)
    documented = {name: re.findall(r"`([\w?]+)`", fields) for name, fields in rows}

    def fields_of(name):
        fields = msgspec.structs.fields(handler_of(name).__annotations__["request"])
        return [field.name + ("" if field.required else "?") for field in fields]

    assert documented == {name: fields_of(name) for name in HANDLER_MODULES}


def test_the_manual_lists_every_error_code():
    assert re.findall(r"^\| `(\w+)` \|[^|]*\|$", MANUAL, re.MULTILINE) == list(get_args(Code))


def test_a_bad_message_gets_its_code_and_the_host_carries_on():
    request = {"protocol": 1, "id": 1}
    visit = {**request, "type": "record", "visited_at": 1, "profile": "p"}
    page = {"nodes": [[-1, "body"]]}
    cases = [
        (b"\xff{", "malformed_message"),
        (b"", "malformed_message"),
        ([1], "malformed_message"),
        ({"protocol": 1, "type": "settings"}, "malformed_message"),
        ({**request, "protocol": 2, "type": "settings"}, "unsupported_version"),
        ({**request, "type": "__init__"}, "unknown_request"),
        ({**request, "type": "search", "query": 7}, "invalid_request"),
        ({**request, "type": "timeline", "limit": 10**30}, "invalid_request"),
        ({**visit, "url": "no address", "snapshot": page}, "invalid_request"),
        (
            {**visit, "url": "http://a.example", "snapshot": {"nodes": [[3, "p"]]}},
            "unreadable_page",
        ),
        ({**request, "type": "stored_page", "page_id": 9}, "not_found"),
        ({**request, "type": "rename_topic", "topic_id": 9, "label": "x"}, "not_found"),
    ]
    with HostProcess() as host:
        codes = [host.exchange(frame(message))["error"]["code"] for message, _ in cases]

        assert codes == [code for _, code in cases]
        assert host.ask("hello")["empty"]


def test_an_extension_from_the_next_release_is_understood():
    with HostProcess() as host:
        assert host.ask("hello", protocol=2)["protocols"] == [1]
        host.record("https://a.example/", "<p>Words", field_of_tomorrow=True)
        host.ask("change_settings", changes={"paused": True, "setting_of_tomorrow": 1})
        with pytest.raises(RefusedError, match="unknown_request"):
            host.ask("request_of_tomorrow")

        assert host.ask("settings")["pages"] == 1
        assert host.ask("hello")["paused"]


def test_a_stray_print_does_not_corrupt_the_stream(capfd):
    with HostProcess([sys.executable, "-c", NOISY_HOST]) as host:
        assert host.ask("hello")["protocols"] == [1]

    assert capfd.readouterr().err.splitlines()[:2] == ["from Python", "from C"]


def test_the_host_checks_the_users_rules_again():
    with HostProcess() as host:
        host.ask("set_site_rule", site="https://www.A.example/x", rule="block")
        assert host.record("https://shop.a.example/", "<p>Words")["refusal"] == "blocked"
        assert host.record("https://aa.example/", "<p>Words")["refusal"] is None
        host.ask("change_settings", changes={"allowed_sites_only": True})
        assert host.record("https://b.example/", "<p>Words")["refusal"] == "not_allowed"
        host.ask("change_settings", changes={"paused": True})
        assert host.record("https://b.example/", "<p>Words")["refusal"] == "paused"

        assert host.ask("settings")["pages"] == 1


def test_every_imported_visit_is_accounted_for():
    urls = ["https://a.example/", "https://a.example/?utm_source=x", "about:blank", "", "http://["]
    visits = [{"url": url, "title": "Bees \ud800\0", "visited_at": 5} for url in urls]
    with HostProcess() as host:
        totals = host.ask("import_history", profile="p", visits=visits)

        assert totals == {"imported": 1, "known": 1, "skipped": 1, "failed": 2}
        assert [visit["visited_at"] for visit in host.ask("timeline")] == [5]
