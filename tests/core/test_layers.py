import ast
from pathlib import Path

import pageglean


def imports_of(file):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module or ""


def test_the_core_knows_nothing_of_the_host():
    files = Path(pageglean.__file__).parent.rglob("*.py")
    packages = {name.split(".")[0] for file in files for name in imports_of(file)}

    assert "numpy" in packages
    assert not packages & {"pageglean_host", "sqlite3", "click", "rich", "subprocess", "socket"}
