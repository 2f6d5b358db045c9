"""Collect the tables and records in files, for `pageglean learn`."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import msgspec

from pageglean.attributes.ontology.learning import Learner
from pageglean.attributes.ontology.model import LANGUAGES, Knowledge, starter_knowledge
from pageglean.attributes.ontology.records import Record
from pageglean.errors import UnreadablePageError
from pageglean.language.japanese import JAPANESE_CHARACTER
from pageglean.page.blocks import Blocks
from pageglean.page.html_reader import read_html
from pageglean.page.snapshot import Snapshot
from pageglean_host.files.json_lines import holds_json, read_lines
from pageglean_host.files.saved_pages import read_page
from pageglean_host.files.sources import files_in
from pageglean_host.store.addresses import site_of


class _Pair(msgspec.Struct):
    attribute: str
    value: str | int | float | None = None


class _Line(msgspec.Struct):
    html: str | None = None
    pairs: list[_Pair] | None = None
    url: str | None = None
    source: str | None = None
    kind: str | None = None


class TableFiles:
    def __init__(self, *, from_scratch: bool) -> None:
        self._learners = {
            language: Learner(None if from_scratch else starter_knowledge(language))
            for language in LANGUAGES
        }

    def read(self, paths: Iterable[Path]) -> Iterator[str]:
        """For each page or line, what was wrong with it, or the empty string."""
        for path in paths:
            files = files_in(path) if path.is_dir() else [path]
            if not files:
                yield f"{path}: the folder holds no HTML or JSON Lines files"
            for file in files:
                try:
                    yield from self._read_file(file)
                except UnreadablePageError as error:
                    yield f"{file}: {error}"

    def learn(self) -> dict[str, Knowledge]:
        """By language, for those in which a class of thing was found."""
        learned = {language: learner.learn() for language, learner in self._learners.items()}
        return {language: known for language, known in learned.items() if known.ontologies}

    def _read_file(self, path: Path) -> Iterator[str]:
        if not holds_json(path):
            self._add_page(read_page(path), str(path), "")
            yield ""
            return
        for number, line in read_lines(path):
            try:
                if isinstance(line, UnreadablePageError):
                    raise line
                self._add_line(line, str(path))
                yield ""
            except (UnreadablePageError, msgspec.ValidationError) as error:
                yield f"{path}:{number}: {error}"

    def _add_line(self, fields: dict[str, Any], file: str) -> None:
        line = msgspec.convert(fields, _Line)
        source = line.source or (line.url and site_of(line.url)) or file
        if line.html is not None:
            self._add_page(read_html(line.html), source, line.kind or "")
        elif line.pairs is not None:
            pairs = [
                (pair.attribute, str(pair.value)) for pair in line.pairs if pair.value is not None
            ]
            is_japanese = any(JAPANESE_CHARACTER.search(attribute) for attribute, _ in pairs)
            learner = self._learners["ja" if is_japanese else "en"]
            learner.add_record(Record(pairs, source, line.kind or ""))
        else:
            raise UnreadablePageError('the line has neither "html" nor "pairs"')

    def _add_page(self, snapshot: Snapshot, source: str, kind: str) -> None:
        blocks = Blocks(snapshot)
        self._learners[blocks.language].add_page(blocks, source, kind)
