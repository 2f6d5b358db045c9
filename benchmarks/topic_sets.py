"""Read topic-labelled pages: files SET.jsonl.gz of lines with `url`, `title`, `html`, `topic`."""

import argparse
import gzip
from pathlib import Path

import msgspec

SETS = ("web", "wiki", "bbc", "livedoor")


class TopicPage(msgspec.Struct):
    url: str
    title: str
    html: str
    topic: str


def read_set(folder: Path, name: str) -> list[TopicPage]:
    with gzip.open(folder / f"{name}.jsonl.gz") as lines:
        return [msgspec.json.decode(line, type=TopicPage) for line in lines]


def arguments(description: str | None, sets: tuple[str, ...] = SETS) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path, help=f"holds {', '.join(SETS)}, each as .jsonl.gz")
    parser.add_argument("--sets", nargs="+", choices=sets, default=sets)
    return parser
