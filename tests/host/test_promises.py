import re
from pathlib import Path

HERE = Path(__file__).parent


def test_each_promise_in_the_manual_names_tests_that_exist():
    manual = (HERE.parents[1] / "docs/storage.md").read_text(encoding="utf-8")
    named = set(re.findall(r"`(test_\w+)`", manual))
    sources = "".join(file.read_text(encoding="utf-8") for file in HERE.rglob("test_*.py"))
    assert named
    assert named - set(re.findall(r"^def (test_\w+)", sources, re.MULTILINE)) == set()
