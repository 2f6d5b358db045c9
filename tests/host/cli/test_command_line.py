import json
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import click
import pytest

from pageglean_host import VERSION
from pageglean_host.browsers.extension import shared_manifest
from pageglean_host.cli import COMMANDS, commands
from pageglean_host.trial.samples.history import record_samples
from support.command_line import run, run_json
from support.stores import address, article, store_page

ROOT = Path(__file__).parents[3]
MANUAL = (ROOT / "docs/command-line.md").read_text(encoding="utf-8")
PROGRAM = [sys.executable, "-m", "pageglean_host.cli"]
PAGE = "<title>会社概要</title><table><tr><th>資本金<td>1億円<tr><th>設立<td>1999年4月</table>"


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help_with_an_example(name):
    assert re.search(rf"Examples?:\s+pageglean {name}\b", run(name, "--help").stdout)


def test_the_list_of_commands_cuts_no_sentence_short():
    assert "..." not in run("--help").stdout.partition("Commands:")[2]


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_and_option_is_in_the_manual(name):
    section = MANUAL.partition(f"\n## {name}\n")[2].partition("\n## ")[0]
    assert section, f"docs/command-line.md has no section `## {name}`"
    parameters = commands.get_command(click.Context(commands), name).params
    options = {p.opts[0] for p in parameters if isinstance(p, click.Option)} - {"--json"}
    assert {option for option in options if option not in section} == set()


def test_the_package_the_host_and_the_extension_have_one_version():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert run("--version").stdout.split()[-1] == VERSION
    assert project["version"] == shared_manifest()["version"] == VERSION


@pytest.mark.parametrize(
    "arguments",
    [["nonsense"], ["extract"], ["search", "x", "--since", "soon"], ["install", "--browser", "ie"]],
)
def test_a_wrong_call_exits_with_2(arguments):
    assert "Error: " in run(*arguments, status=2).stderr


def test_a_mistyped_command_gets_a_suggestion():
    assert "search" in run("serach", status=2).stderr


def test_output_is_utf8_whatever_the_console_code_page(tmp_path):
    (tmp_path / "会社.html").write_text(PAGE, encoding="utf-8")
    printed = subprocess.check_output(
        [*PROGRAM, "extract", "会社.html", "--json"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
    )
    assert json.loads(printed.decode())["pairs"][0]["attribute"] == "資本金"


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_a_page_cannot_act_on_the_terminal(tmp_path, options):
    line = {
        "url": "https://a.example/",
        "html": "<title>otter \x1b]0;x\x07\x9b\u202e [red]</title>",
    }
    (tmp_path / "page.jsonl").write_text(json.dumps(line))
    run("import", tmp_path / "page.jsonl")
    printed = run("search", "otter", *options).stdout
    assert "[red]" in printed
    assert not set(printed) & set("\x1b\x07\x9b\u202e")


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_progress_shows_on_a_terminal_only(tmp_path):
    (tmp_path / "page.html").write_text(PAGE, encoding="utf-8")
    assert run("import", tmp_path / "page.html").stderr == ""
    screen, terminal = os.openpty()
    with os.fdopen(screen, "rb", buffering=0) as shown, os.fdopen(terminal, "wb") as errors:
        command = [*PROGRAM, "import", tmp_path / "page.html"]
        subprocess.run(command, stderr=errors, env=os.environ | {"TERM": "xterm"}, check=True)
        errors.write(b"end")
        errors.flush()
        assert b"Importing" in shown.read(4096)


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("answer", "left"), [(b"n\n", 2), (b"y\n", 0)])
def test_on_a_terminal_forget_says_how_many_pages_would_go(answer, left, db):
    for number in (1, 8):
        store_page(db, address(number), article(number))
    screen, terminal = os.openpty()
    with os.fdopen(screen, "wb", buffering=0) as keys, os.fdopen(terminal, "rb") as typed:
        keys.write(answer)
        command = [*PROGRAM, "forget", "--site", "site1.example"]
        finished = subprocess.run(command, stdin=typed, capture_output=True)
    assert b"Forget 2 pages for good?" in finished.stderr
    assert run_json("status")[0]["pages"] == left


def test_status_counts_what_is_stored(db, home):
    assert run_json("status")[0]["regrouped_at"] is None
    record_samples(db, port=80)
    [status] = run_json("status")
    groups = run_json("groups")
    assert status["pages"] == db.execute("SELECT count(*) FROM snapshots").fetchone()[0] > 30
    assert status["themes"] + status["topics"] == len(groups) > 3
    assert status["regrouped_at"] > 0
    assert status["ontologies"]["own"] == 0 < status["ontologies"]["learned_attributes"]
    assert status["bytes"] == sum(file.stat().st_size for file in home.iterdir())
    assert re.search(rf"Pages +{status['pages']}\n", run("status").stdout)
