"""The `pageglean` command. Each subcommand is `command` in a module of its own."""

import io
import sys
from difflib import get_close_matches
from importlib import import_module

import click

from pageglean_host import VERSION
from pageglean_host.browsers import SetupError
from pageglean_host.cli.output import harmless
from pageglean_host.system.errors import explain
from pageglean_host.system.startup import prepare_process

COMMANDS = {
    "try": "try_out",
    "install": "install",
    "doctor": "doctor",
    "status": "status",
    "extract": "extract",
    "import": "import_files",
    "export": "export",
    "search": "search",
    "similar": "similar",
    "groups": "groups",
    "compare": "compare",
    "forget": "forget",
    "mask": "mask",
    "rebuild": "rebuild",
    "learn": "learn",
    "uninstall": "uninstall",
}


class _Commands(click.Group):
    """Loads only the command that is run, and words the failures that a user can act on."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"{__name__}.{COMMANDS[cmd_name]}").command
        # The list of commands would otherwise cut the first sentence short.
        command.short_help = command.get_short_help_str(limit=sys.maxsize)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS and (close := get_close_matches(args[0], COMMANDS, 1)):
            ctx.fail(f"No such command {args[0]!r}. Did you mean {close[0]!r}?")
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # As with `| head`, which click ends quietly.
        except Exception as error:
            if message := _in_one_line(error):
                raise click.ClickException(harmless(message)) from None
            raise


def _in_one_line(error: Exception) -> str | None:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}."
    failure = error if isinstance(error, SetupError) else explain(error)
    return None if failure is None else str(failure)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION, prog_name="pageglean")
def commands() -> None:
    """The facts, similar pages and topics of what you read, kept on this computer.

    \b
    Examples:
      pageglean try                    see it working on sample pages
      pageglean install                connect it to your browsers
      pageglean search "heat pump"     find a page again
    """


def main() -> None:
    prepare_process()
    # Windows would otherwise write to a pipe in a code page that lacks most characters.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    commands(prog_name="pageglean")
