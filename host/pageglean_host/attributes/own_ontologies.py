"""The ontologies that the user made with `pageglean learn`."""

import logging
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from pathlib import Path

from pageglean.attributes.experience import Experience
from pageglean.attributes.model_files import decode, encode
from pageglean.attributes.ontology.model import Knowledge, Ontology, file_name
from pageglean_host.system.home import data_folder, private_file


class OwnOntologies(Experience):
    def attribute_counts(self, language: str, keys: Collection[str]) -> Mapping[str, float]:
        strings = _own_knowledge(language).strings
        return {key: strings[key].as_attribute for key in keys if key in strings}

    def ontologies(self, language: str) -> Sequence[Ontology]:
        return _own_knowledge(language).ontologies


def ontologies_folder() -> Path:
    return data_folder() / "ontologies"


def save_knowledge(folder: Path, language: str, knowledge: Knowledge) -> None:
    """A running host sees the old file or the new one, never a part."""
    folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = private_file(folder / f"{file_name(language)}.new")
    draft.write_bytes(encode(knowledge))
    draft.replace(folder / file_name(language))


def _own_knowledge(language: str) -> Knowledge:
    path = ontologies_folder() / file_name(language)
    try:
        return _load(path, path.stat().st_mtime_ns)
    except FileNotFoundError:
        return Knowledge()


@lru_cache(maxsize=2)
def _load(path: Path, _changed_at: int) -> Knowledge:
    try:
        return decode(path.read_bytes(), Knowledge)
    except (OSError, ValueError) as error:
        # Pages must still be read, so this is no error.
        logging.getLogger(__name__).warning(
            "%s is ignored (%s). Run `pageglean learn` again.", path.name, error
        )
        return Knowledge()
