"""Generate a browsing history of any size, and record it in a store.

    python benchmarks/generated_history.py FOLDER --pages 100000

FOLDER then serves as $PAGEGLEAN_HOME. Running it again with more pages carries on from where it
stopped, since a shorter history is the beginning of a longer one.

Words follow Zipf's law, with a tail of invented names that never stops growing. Topic sizes follow
a power law, and topics lie in themes. A tenth of the pages are strays and a tenth are Japanese.
Pages are read in sittings, on sites that wrap them in menus, and a fifth have a table of facts.
"""

import argparse
import os
import sys
from collections.abc import Iterator
from contextlib import closing
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
from apsw import Connection

from pageglean.attributes.pair import Extraction
from pageglean.language.lexicon import FOLDER
from pageglean.language.word import word_set
from pageglean.page.html_reader import read_html
from pageglean.page.snapshot import Snapshot
from pageglean_host.history.derived import PageContent, newest_version
from pageglean_host.history.recording import record_page, restore_snapshot
from pageglean_host.history.rereading import bring_topics_up_to_date
from pageglean_host.store.addresses import site_of
from pageglean_host.store.database import transaction
from pageglean_host.store.opening import open_store
from pageglean_host.store.pages import add_page, count_pages
from pageglean_host.store.visits import Visit, add_visit

START = 1_690_000_000_000
THEMES = 22
SITES = 5000
# A stray page has a topic of its own.
FIRST_STRAY = 10**7
MEDIAN_WORDS = 600
# The share of a page's words that are grammar, and that come from its topic, theme and itself.
SHARES_SO_FAR = np.cumsum([0.42, 0.08, 0.07, 0.05])
ENGLISH_GRAMMAR = sorted(word_set("the of and to a in is that for with on it as was by this"))
JAPANESE_GRAMMAR = sorted(word_set("の は を に が と で も です ます した する"))
SYLLABLES = [first + second for first in "bdfgklmnprstvz" for second in "aeiou"]


class Reading(NamedTuple):
    visit: Visit
    topic: int
    site: int


class GeneratedPage(NamedTuple):
    visit: Visit
    title: str
    html: str


def readings(random: np.random.Generator) -> Iterator[Reading]:
    """Visits to new pages without end, in the order in which they were made."""
    sittings: list[int] = []
    time, number = START, 0
    while True:
        # Simon's model: a subject is taken up again as often as it has been before.
        is_new = not sittings or random.random() < 0.3
        topic = len(sittings) if is_new else sittings[random.integers(len(sittings))]
        sittings.append(topic)
        time += int(random.exponential(3_600_000))
        referrer = ""
        for _ in range(random.geometric(0.2)):
            own = FIRST_STRAY + number if random.random() < 0.1 else topic
            site = (
                topic * 7 + random.integers(4) if random.random() < 0.6 else random.zipf(1.3)
            ) % SITES
            url = f"https://www.{name(site)}.example/articles/{number}"
            time += 1000 + int(random.exponential(90_000))
            yield Reading(Visit(url, time, "generated", referrer), own, site)
            referrer = url if random.random() < 0.6 else ""
            number += 1


def generate(seed: int = 0, start: int = 0) -> Iterator[GeneratedPage]:
    """Pages without end, leaving out the first `start`."""
    random = np.random.default_rng([seed, start, 1])
    for visit, topic, site in islice(readings(np.random.default_rng(seed)), start, None):
        yield GeneratedPage(visit, *write_page(random, topic, site))


def write_page(random: np.random.Generator, topic: int, site: int) -> tuple[str, str]:
    is_japanese = in_japanese(topic)
    space, stop = ("", "。") if is_japanese else (" ", ". ")
    words = draw_words(random, topic, MEDIAN_WORDS)
    sentences = [space.join(words[at : at + 16]) + stop for at in range(0, len(words), 16)]

    def phrase(length: int) -> str:
        return space.join(draw_heading(random, topic, words, length))

    body = "".join(
        (f"<h2>{phrase(4)}</h2>" if at % 16 == 12 else "")
        + f"<p>{''.join(sentences[at : at + 4])}</p>"
        for at in range(0, len(sentences), 4)
    )
    if random.random() < 0.2:
        labels = subject_words(-1 - topic % THEMES, is_japanese)[:8]
        rows = (f"<tr><th>{label}</th><td>{random.integers(999)} mm</td></tr>" for label in labels)
        body += f"<table>{''.join(rows)}</table>"
    heading = phrase(6).capitalize()
    title = f"{heading} | {name(site).title()}"
    links = subject_words(-100 - site, is_japanese)[:24]
    menu = "".join(f'<li><a href="/{at}">{word}</a></li>' for at, word in enumerate(links))
    return title, (
        f"<title>{title}</title><nav><ul>{menu}</ul></nav><article><h1>{heading}</h1>{body}</article>"
        f"<footer>{space.join(links)}</footer>"
    )


def in_japanese(topic: int) -> bool:
    return topic % 10 == 3


def theme_of(topic: int) -> int:
    return topic // 10 % THEMES


def draw_words(random: np.random.Generator, topic: int, median_count: int) -> list[str]:
    is_japanese = in_japanese(topic)
    count = int(median_count * min(max(random.lognormal(0, 0.8), 0.2), 10))
    general = vocabulary(is_japanese)
    # Half of a page's own words are names.
    names = random.zipf(1.15, 2 + count // 75) % 10**7 + SITES
    own = [*map(name, names.tolist()), *general[random.integers(len(general), size=len(names))]]
    random.shuffle(own)
    grammar = JAPANESE_GRAMMAR if is_japanese else ENGLISH_GRAMMAR
    theme = subject_words(-1 - theme_of(topic), is_japanese)
    sources = (grammar, subject_words(topic, is_japanese), theme, own, general)
    chosen = SHARES_SO_FAR.searchsorted(random.random(count))
    ranks = zipf(random, count, np.array(list(map(len, sources)))[chosen])
    return [sources[at][rank] for at, rank in zip(chosen.tolist(), ranks.tolist(), strict=True)]


def draw_heading(
    random: np.random.Generator, topic: int, words: list[str], length: int
) -> list[str]:
    """Half is from the topic, and half from the page's text."""
    subject = subject_words(topic, in_japanese(topic))[zipf(random, length // 2, 40)]
    return [*subject, *(words[int(at * len(words))] for at in random.random(length // 2))]


def zipf(random: np.random.Generator, count: int, ranks: int | np.ndarray) -> np.ndarray:
    """Ranks from 0, each about as likely as 1 / (rank + 3)."""
    return (3 * ((ranks + 3) / 3) ** random.random(count)).astype(int) - 3


@lru_cache(maxsize=5000)
def subject_words(subject: int, is_japanese: bool) -> np.ndarray:
    """The words of a topic, or for a negative number, of a theme or a site's menu."""
    words = vocabulary(is_japanese)
    random = np.random.default_rng([abs(subject), int(subject < 0)])
    return words[random.integers(300, 30_000, 400 if subject < 0 else 80)]


@cache
def vocabulary(is_japanese: bool) -> np.ndarray:
    """Real nouns, the shorter ones tending to come first."""
    lines = (FOLDER / ("concepts.tsv" if is_japanese else "synsets.tsv")).read_text("utf-8")
    words = [line.partition("\t")[0] for line in lines.splitlines()[1:]]
    words = [word for word in words if word.isascii() != is_japanese and len(word) > 1]
    lengths = np.array([len(word) for word in words])
    order = np.argsort(lengths + np.random.default_rng(0).exponential(12, len(words)))
    return np.array(words, object)[order]


@lru_cache(maxsize=100_000)
def name(number: int) -> str:
    number += len(SYLLABLES) ** 2
    return "".join(SYLLABLES[number // 70**place % 70] for place in range(4) if number >= 70**place)


def record_prose(db: Connection, visit: Visit, snapshot: Snapshot) -> None:
    """Record a new page, spending no time on looking for pairs."""
    page_id = add_page(db, visit.url, snapshot.title, visit.visited_at)
    add_visit(db, page_id, visit)
    content = PageContent(visit.url, site_of(visit.url), snapshot, Extraction([]))
    restore_snapshot(db, page_id, visit.visited_at, content, newest_version())


def fill(db: Connection, pages: int) -> None:
    """Record generated pages until the store has this many."""
    stored = count_pages(db)
    remaining = islice(generate(start=stored), max(pages - stored, 0))
    while batch := list(islice(remaining, 500)):
        with transaction(db):
            for visit, _, html in batch:
                (record_page if "<table>" in html else record_prose)(db, visit, read_html(html))
        print(f"{count_pages(db):,} pages", end="\r", file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--pages", type=int, default=100_000)
    arguments = parser.parse_args()
    os.environ["PAGEGLEAN_HOME"] = str(arguments.folder)
    with closing(open_store()) as db:
        db.execute("PRAGMA cache_size = -500000")
        fill(db, arguments.pages)
        bring_topics_up_to_date(db)


if __name__ == "__main__":
    main()
