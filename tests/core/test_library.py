import doctest
import subprocess
import sys
from pathlib import Path

import pytest

import pageglean

MANUAL = Path(__file__).parents[2] / "docs/library.md"


def test_the_examples_in_the_manual_run():
    outcome = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert outcome.attempted > 5
    assert outcome.failed == 0


@pytest.mark.parametrize("name", pageglean.__all__)
def test_every_public_name_exists_and_is_documented(name):
    assert getattr(pageglean, name).__name__ == name
    assert f"`{name}" in MANUAL.read_text(encoding="utf-8")


def test_importing_the_package_loads_neither_numpy_nor_the_host():
    code = "import sys, pageglean; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "pageglean" in loaded
    assert not {"numpy", "lxml", "pageglean_host"} & set(loaded)


def test_pages_with_nothing_in_them_give_empty_results():
    assert pageglean.extract_pairs("") == pageglean.extract_keywords("") == []
    assert pageglean.similarity("", "") == 0
    assert pageglean.group_pages([]) == pageglean.group_pages(["", "", ""]) == []


def test_wrong_input_is_refused_with_its_cause():
    with pytest.raises(pageglean.UnreadablePageError, match="PDF"):
        pageglean.extract_pairs(b"%PDF-1.7")
    with pytest.raises(ValueError, match="method"):
        pageglean.extract_pairs("<p>", "magic")
    with pytest.raises(TypeError, match="str or bytes"):
        pageglean.extract_keywords(MANUAL)
    with pytest.raises(TypeError, match="list of pages"):
        pageglean.group_pages("<p>one page</p>")
