"""Highlights do not wait for the disk, nor for work that was done on an earlier visit."""

import msgspec
import pytest

from pageglean.attributes.ontology.model import Knowledge
from pageglean.page.html_reader import read_html
from pageglean_host.attributes.own_ontologies import ontologies_folder, save_knowledge
from pageglean_host.history import recording
from pageglean_host.store.database import transaction
from pageglean_host.store.pages import count_pages
from pageglean_host.store.visits import Visit, count_visits
from support.host_process import frame
from support.pages import CAMERA, LAPTOP, page, table

URL = "https://shop.example/laptop"
HTML = page(table(LAPTOP))


def early_request(at=1):
    snapshot = msgspec.to_builtins(read_html(HTML))
    visit = {"url": URL, "visited_at": at, "profile": "test", "snapshot": snapshot}
    return frame({"protocol": 1, "id": 7, "type": "record", "early": True, **visit})


def test_highlights_come_while_another_program_holds_the_store(host, db):
    host.record("https://first.example/", page("<p>The first visit also notes the time.</p>"))
    with transaction(db):
        early = host.exchange(early_request())
    reply = host.exchange(b"")

    assert (early["id"], reply["id"]) == (7, 7)
    assert early["early"] == reply["result"]
    assert len(reply["result"]["highlights"]) >= len(LAPTOP)
    assert count_pages(db) == 2


def test_a_hidden_pair_is_never_highlighted_early(host):
    every = host.record(URL, HTML)["highlights"]
    host.ask("hide_attribute", page_id=host.page_id(URL), attribute="Weight")

    assert len(host.exchange(early_request(2))["result"]["highlights"]) == len(every) - 1


@pytest.fixture
def extractions(monkeypatch):
    calls, extract = [], recording.extract_pairs
    monkeypatch.setattr(
        recording, "extract_pairs", lambda *given: calls.append(given) or extract(*given)
    )
    return calls


def record(db, html, at):
    return recording.record_page(db, Visit(URL, at, "test"), read_html(html)).extraction


def test_an_unchanged_page_is_not_read_again(db, extractions):
    first = record(db, HTML, 1)

    assert record(db, HTML, 2) == first
    assert first.pairs[-1].value_spans
    assert (len(extractions), count_visits(db)) == (1, 2)

    assert record(db, page(table(CAMERA)), 3) != first


def test_it_is_read_again_once_the_user_has_taught_something(db, extractions):
    record(db, HTML, 1)
    save_knowledge(ontologies_folder(), "en", Knowledge())
    record(db, HTML, 2)

    assert len(extractions) == 2
