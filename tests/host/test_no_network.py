import os
import subprocess
import sys

from pageglean_host.trial.samples import PAGES
from support.host_process import HostProcess

# Every Python process loads this at its start, the host's children too.
WATCHMAN = """
import sys
def note(event, arguments):
    # On Windows, `platform` asks the system for the computer's name, which opens nothing.
    if event.startswith("socket.") and event != "socket.gethostname":
        with open({log!r}, "a") as log:
            print(event, file=log)
sys.addaudithook(note)
"""


def test_no_feature_touches_a_socket(tmp_path, monkeypatch):
    log = tmp_path / "sockets"
    log.touch()
    (tmp_path / "sitecustomize.py").write_text(WATCHMAN.format(log=str(log)))
    monkeypatch.setenv("PYTHONPATH", os.fspath(tmp_path))
    program = [sys.executable, "-m", "pageglean_host.cli"]
    for arguments in (["import", PAGES], ["groups"], ["export", tmp_path / "export.jsonl"]):
        subprocess.run([*program, *arguments], check=True, capture_output=True)
    with HostProcess() as host:
        host.record("https://a.example/", "<html lang=de><img src='https://b.example/x'>Die Häuser")
        host.ask("similar", page_id=1)
        host.ask("compare", page_ids=[1, 2])
        host.ask("search", query="東京")
        host.ask("forget", everything=True)

    assert log.read_text() == ""
    subprocess.run([sys.executable, "-c", "import socket; socket.socket().close()"], check=True)
    assert log.read_text() == "socket.__new__\n"
