import json
from contextlib import closing

import pytest

from pageglean_host.history.recording import record_title
from pageglean_host.store.opening import open_store
from pageglean_host.store.rules import set_site_rule
from pageglean_host.store.settings import change_settings, get_settings
from pageglean_host.store.visits import Visit
from support.command_line import error_of, run, run_json
from support.stores import address, article, assert_sound, store_page, user_data


@pytest.fixture
def move(tmp_path, monkeypatch):
    """Exports the store, switches to an empty one and returns the export."""

    def move(name="export.jsonl"):
        run("export", tmp_path / name)
        monkeypatch.setenv("PAGEGLEAN_HOME", str(tmp_path / "new home"))
        return tmp_path / name

    return move


def stored():
    with closing(open_store()) as db:
        assert_sound(db)
        return user_data(db)


@pytest.mark.parametrize("name", ["export.jsonl", "export.jsonl.gz", "my backup"])
def test_export_then_import_gives_the_same_history_and_twice_doubles_nothing(
    name, history, db, move
):
    record_title(db, Visit("https://例え.example/歴史?utm_source=x", 5, "other"), "題名だけ")
    store_page(db, "https://odd.example/#/a", "<title>\ud83d\x00\x1b\u2028</title>🙂\x0b\x85")
    set_site_rule(db, "site2.example", "block")
    before = user_data(db)
    export = move(name)
    for _ in range(2):
        assert run_json("import", export)[0]["failed"] == 0
        assert stored() == before
    assert len(run_json("search", "serial5x")) == len(run_json("search", "題名")) == 1
    assert "Stargazing" in [group["label"] for group in run_json("groups")]


def test_an_export_adds_to_a_store_in_use_and_overrules_nothing(history, db, move):
    change_settings(db, {"most_days": 1})
    export = move()
    with closing(open_store()) as new:
        store_page(new, address(0), article(77))
        set_site_rule(new, "site2.example", "block")
        assert run_json("import", export) == [{"imported": 20, "skipped": 4, "failed": 0}]
        assert get_settings(new).most_days is None
    assert [hit["url"] for hit in run_json("search", "serial77x")] == [address(0)]


def test_an_export_that_is_cut_short_gives_its_pages_and_says_so(history, move):
    export = move()
    export.write_bytes(b"".join(export.read_bytes().splitlines(keepends=True)[:11]))
    result = run("import", export, "--json", status=1)
    assert json.loads(result.stdout) == {"imported": 10, "skipped": 0, "failed": 1}
    assert "cut short" in result.stderr


def test_an_export_from_a_later_release_is_refused_whole(history, move):
    export = move()
    export.write_bytes(export.read_bytes().replace(b'"format":1', b'"format":2', 1))
    assert "upgrade Pageglean" in run("import", export, status=1).stderr
    assert stored()["pages"] == []


@pytest.mark.parametrize("rewrite", [float, str])
def test_an_export_whose_numbers_another_tool_rewrote_gives_the_same(rewrite, history, move):
    export = move()
    lines = [json.loads(line, parse_int=rewrite) for line in export.read_bytes().splitlines()]
    export.write_text("\n".join(map(json.dumps, lines)))
    run("import", export)
    assert stored() == history


def test_a_bad_line_of_an_export_leaves_no_part_of_its_page(history, move):
    export = move()
    lines = [json.loads(line) for line in export.read_bytes().splitlines()]
    lines[3]["snapshot"]["nodes"][1][0] = 999
    lines[4]["pairs"][0]["confidence"] = float("nan")
    lines[-1]["edits"] = [{"edit": "unknown"}]
    export.write_text("\n".join(map(json.dumps, lines)))
    result = run("import", export, "--json", status=1)
    assert json.loads(result.stdout) == {"imported": 22, "skipped": 0, "failed": 3}
    assert "$.pairs[0].confidence" in result.stderr
    assert lines[3]["url"] not in [page[1] for page in stored()["pages"]]


def test_export_names_a_place_it_cannot_write_and_spares_the_store(history, store, tmp_path):
    assert "cannot be written" in error_of("export", tmp_path / "missing/export.jsonl")
    assert "the store itself" in run("export", store, status=2).stderr
    assert stored() == history
