"""Pages are stored in batches, and read by other processes once there are many."""

import json
import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from pageglean_host.files import intake, jobs
from pageglean_host.files.importing import import_files
from pageglean_host.store.opening import open_store
from support.command_line import run
from support.pages import LAPTOP, page, table
from support.subjects import START, SUBJECTS, about, address
from support.waiting import eventually

TABLES = ("pages", "visits", "snapshots", "pairs", "search_contents", "page_keywords", "postings")


def write_history(file, count):
    lines = []
    for number in range(count):
        subject = SUBJECTS[number % len(SUBJECTS)]
        # The last pages are new versions of the first.
        url, html = address(subject, number % 45), about(subject, number)
        html += page(table(LAPTOP)) * (number % 7 == 0)
        referrer = lines[-1]["url"] if lines else None
        lines.append({"url": url, "html": html, "visited_at": START + number, "referrer": referrer})
    lines[count // 2]["html"] = "<b>" * 30_000
    file.write_text("\n".join(map(json.dumps, lines)), encoding="utf-8")
    return file


def imported(folder, file):
    with closing(open_store(folder / "store.sqlite3")) as db:
        outcomes = list(import_files(db, [file]))
        rows = {name: list(db.execute(f"SELECT * FROM {name}")) for name in TABLES}
    # A worker has learned from fewer of the pages before.
    return outcomes, rows | {"pairs": [row[:6] for row in rows["pairs"]]}


def refuse(*_):
    raise AssertionError("read by the importing process")


@pytest.mark.skipif(os.cpu_count() == 1, reason="there are no workers on one core")
def test_workers_give_the_same_store_and_the_same_messages(tmp_path, monkeypatch):
    file = write_history(tmp_path / "history.jsonl", 60)
    alone = imported(tmp_path / "alone", file)

    monkeypatch.setattr(jobs, "STEPS_BEFORE_WORKERS", 0)
    monkeypatch.setattr(intake, "read_content", refuse)

    assert imported(tmp_path / "shared", file) == alone
    assert [own.status for own in alone[0]] == ["imported"] * 30 + ["failed"] + ["imported"] * 29
    assert "nests over" in alone[0][30].remark


@pytest.mark.skipif(os.cpu_count() == 1, reason="there are no workers on one core")
def test_workers_restore_an_export(tmp_path, monkeypatch):
    run("import", write_history(tmp_path / "history.jsonl", 20), status=1)
    run("export", tmp_path / "export.jsonl")
    alone = imported(tmp_path / "alone", tmp_path / "export.jsonl")

    monkeypatch.setattr(jobs, "STEPS_BEFORE_WORKERS", 0)
    monkeypatch.setattr(intake.archive, "PageContent", refuse)

    assert imported(tmp_path / "shared", tmp_path / "export.jsonl") == alone
    assert len(alone[1]["snapshots"]) == 19


def test_a_page_that_cannot_be_stored_spares_the_rest_of_its_batch(tmp_path, monkeypatch):
    record_page = intake.record_page

    def failing(db, visit, *rest, **options):
        record_page(db, visit, *rest, **options)
        assert visit.visited_at != START + 25

    monkeypatch.setattr(intake, "record_page", failing)
    outcomes, rows = imported(tmp_path, write_history(tmp_path / "history.jsonl", 40))

    assert [at for at, own in enumerate(outcomes) if own.status == "failed"] == [20, 25]
    assert {row[2] - START for row in rows["visits"]} == set(range(40)) - {20, 25}


def test_the_share_read_rises_to_the_whole(db, tmp_path):
    files, shares = [write_history(tmp_path / f"{name}.jsonl", 6) for name in "ab"], []
    list(import_files(db, files, tell_share=shares.append))

    assert shares == sorted(shares)
    assert (shares[5], shares[-1]) == (0.5, 1)


@pytest.mark.skipif(sys.platform != "linux" or os.cpu_count() == 1, reason="reads /proc")
def test_workers_end_when_the_import_is_killed(tmp_path):
    file = write_history(tmp_path / "history.jsonl", jobs.STEPS_BEFORE_WORKERS + 2000)
    importing = subprocess.Popen([sys.executable, "-m", "pageglean_host.cli", "import", file])
    listing = Path(f"/proc/{importing.pid}/task/{importing.pid}/children")
    eventually(lambda: len(listing.read_text().split()) > 2)
    children = listing.read_text().split()

    importing.kill()
    importing.wait()

    def is_running(child):
        try:
            return bool(Path(f"/proc/{child}/cmdline").read_bytes())
        except OSError:
            return False

    eventually(lambda: list(filter(is_running, children)), [])
