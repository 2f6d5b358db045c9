"""Each table has one module that writes it, and SQL stays with the store and the features."""

import ast
import re
from collections import defaultdict
from pathlib import Path

import pageglean_host

HOST = Path(pageglean_host.__file__).parent
# Salvage reads and writes rows whatever they mean, since it cannot trust the damaged schema.
MODULES = [file for file in HOST.rglob("*.py") if file.parent.name != "repair"]
WRITES = r"(?:INTO|UPDATE|DELETE FROM) (\w+)"
READS = r"(?:FROM|JOIN) (\w+)"
JOINED_BY_ALL = {"pages", "visits"}


def folder_of_each_table():
    return {
        table: file.parents[1].name
        for file in HOST.glob("*/schema/*.sql")
        for table in re.findall(r"CREATE (?:VIRTUAL )?TABLE (\w+)", file.read_text("utf-8"))
    }


def modules_that(pattern):
    found, tables = defaultdict(set), folder_of_each_table()
    for file in MODULES:
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                for table in tables.keys() & re.findall(pattern, node.value):
                    found[table].add(file.relative_to(HOST).as_posix())
    return found


def test_each_table_is_written_by_one_module():
    writers = modules_that(WRITES)
    assert writers["pages"] == {"store/pages.py"}
    assert {table: modules for table, modules in writers.items() if len(modules) > 1} == {}


def test_no_folder_touches_the_tables_of_another():
    folders = folder_of_each_table()
    strays = [
        (table, module)
        for pattern, shared in ((WRITES, set()), (READS, JOINED_BY_ALL))
        for table, modules in modules_that(pattern).items()
        for module in modules
        if table not in shared and not module.startswith(f"{folders[table]}/")
    ]
    assert strays == []


def test_only_the_folders_that_have_tables_hold_sql():
    running_sql = {
        file.relative_to(HOST).parts[0]
        for file in MODULES
        if re.search(r"\.(execute|executemany|pragma)\(", file.read_text("utf-8"))
    }
    assert running_sql == set(folder_of_each_table().values())
