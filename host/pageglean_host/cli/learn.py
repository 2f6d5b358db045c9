"""`pageglean learn`"""

from pathlib import Path

import click

from pageglean_host.attributes.own_ontologies import ontologies_folder, save_knowledge
from pageglean_host.cli.output import (
    json_option,
    print_json,
    print_table,
    say,
    warn,
    with_progress,
)
from pageglean_host.files.table_files import TableFiles

_ATTRIBUTES_SHOWN = 8


@click.command("learn")
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write the ontologies to this folder, and leave your own as they are.",
)
@click.option("--from-scratch", is_flag=True, help="Take no help from the starter ontologies.")
@json_option
def command(
    files: tuple[Path, ...], output: Path | None, from_scratch: bool, as_json: bool
) -> None:
    """Learn classes of thing and their attributes from the tables in your files.

    FILES are saved pages, folders, or JSON Lines whose lines have "html" or "pairs". The result
    is used beside the starter ontologies, and replaces that of an earlier run in its language.

    Example: pageglean learn saved-pages/
    """
    tables, failed = TableFiles(from_scratch=from_scratch), False
    for problem in with_progress(tables.read(files), "Reading"):
        if problem:
            failed = True
            warn(problem)
    learned = tables.learn()
    folder = output or ontologies_folder()
    for language, knowledge in learned.items():
        save_knowledge(folder, language, knowledge)
    classes = [(language, o) for language, known in learned.items() for o in known.ontologies]
    if as_json:
        for language, o in classes:
            names = [concept.name for concept in o.concepts]
            print_json(
                {"language": language, "kind": o.kind, "records": o.records, "attributes": names}
            )
    elif classes:
        print_table(
            ("Language", "Class", "Records", "Commonest attributes"),
            (
                (
                    language,
                    o.kind,
                    str(o.records),
                    ", ".join(concept.name for concept in o.concepts[:_ATTRIBUTES_SHOWN]),
                )
                for language, o in classes
            ),
        )
        say(f"Saved in {folder}.")
    if not classes:
        warn("Nothing was learned: a class needs three tables that share their attributes.")
    raise SystemExit(int(failed))
