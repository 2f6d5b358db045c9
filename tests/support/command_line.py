"""Run `pageglean` in this process, which spares each call a second of imports."""

import json

from click.testing import CliRunner

from pageglean_host.cli import commands


def run(*arguments, status=0, typed=None):
    result = CliRunner().invoke(
        commands, [*map(str, arguments)], typed, catch_exceptions=False, prog_name="pageglean"
    )
    assert result.exit_code == status, result.output
    return result


def run_json(*arguments, status=0):
    printed = run(*arguments, "--json", status=status).stdout
    return [json.loads(line) for line in printed.splitlines()]


def error_of(*arguments, status=1):
    """What a failing command says, which must be one line."""
    [line] = run(*arguments, status=status).stderr.splitlines()
    return line
