"""An export that is stopped, and export and import as the settings page does them."""

import base64
import gzip
import signal
import subprocess
import sys
from contextlib import closing

import pytest

from pageglean_host.files import archive
from pageglean_host.store.opening import open_store
from pageglean_host.upkeep.chores import chores_due, do_chores
from support.command_line import run
from support.host_process import HostProcess, RefusedError
from support.stores import user_data

STALLING_EXPORT = """
import sys, time
from pageglean_host.cli import main
from pageglean_host.files import archive
archive.export_edits = lambda db: print("writing", flush=True) or time.sleep(600)
main()
"""


@pytest.mark.skipif(sys.platform == "win32", reason="sends signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGKILL"])
def test_a_stopped_export_leaves_the_earlier_file_and_no_other(history, db, tmp_path, name):
    file = tmp_path / "out" / "history.jsonl"
    file.parent.mkdir()
    file.write_bytes(b"earlier")
    with subprocess.Popen(
        [sys.executable, "-c", STALLING_EXPORT, "export", file],
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
    ) as export:
        assert export.stdout.readline() == b"writing\n"
        assert len(list(file.parent.iterdir())) == 2
        export.send_signal(getattr(signal, name))
    if name == "SIGKILL":
        assert chores_due(db)
        do_chores(db)

    assert list(file.parent.iterdir()) == [file]
    assert file.read_bytes() == b"earlier"


@pytest.mark.parametrize("size", [5, 24])
def test_the_parts_make_up_the_export(history, db, monkeypatch, size):
    monkeypatch.setattr(archive, "_PAGES_IN_A_PART", size)
    lines, after = archive.archive_part(db, 0)
    while after:
        more, after = archive.archive_part(db, after)
        lines += more

    assert lines == list(archive.archive_lines(db))


def upload(host, name, data):
    for start in range(0, len(data), 5000):
        part = base64.b64encode(data[start : start + 5000]).decode()
        host.ask("upload_part", upload="a", start=start, data=part)
    steps = [host.ask("import_part", upload="a", name=name, saved_at=0)]
    while steps[-1]["share_read"] is not None:
        steps.append(host.ask("import_part", upload="a", name=name, saved_at=0))
    return steps


def test_an_uploaded_export_gives_the_same_history(history, host, tmp_path, monkeypatch):
    run("export", tmp_path / "export.jsonl")
    export = host.ask("export_part")["lines"].encode()
    assert export == (tmp_path / "export.jsonl").read_bytes()
    monkeypatch.setenv("PAGEGLEAN_HOME", str(tmp_path / "new"))

    with HostProcess() as new:
        steps = upload(new, "export.jsonl.gz", gzip.compress(export))

    assert sum(step["imported"] for step in steps) == 24
    with closing(open_store()) as db:
        assert user_data(db) == history


def test_an_upload_that_is_no_history_or_has_a_gap_is_named(host):
    [step] = upload(host, "a.pdf", b"%PDF-1.7")
    assert "a.pdf: the file is a PDF" in step["remarks"][0]

    host.ask("upload_part", upload="b", start=0, data="YQ==")
    with pytest.raises(RefusedError, match="starts at 1"):
        host.ask("upload_part", upload="b", start=9, data="YQ==")
