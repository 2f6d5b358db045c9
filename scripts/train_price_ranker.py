"""Train the ranker that chooses a page's price, and measure it by cross-validation over sites.

    uv run python scripts/train_price_ranker.py DATA

DATA holds `facts/`, `pairs/`, `pairs-test/` and `unlabelled.jsonl.gz`. No site of `pairs-test` is
trained on. The model holds one weight for each named feature, and no text of any page.
"""

import argparse
import gzip
import json
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from pageglean.attributes.deciding.price import (
    RANKER_FILE,
    Candidates,
    Ranker,
    choose_price,
    find_candidates,
)
from pageglean.attributes.deciding.price_features import FEATURES_VERSION
from pageglean.attributes.deciding.surroundings import Surroundings
from pageglean.attributes.extraction import extract, what_it_is_about
from pageglean.attributes.markup import Markup
from pageglean.attributes.markup_offers import Offers
from pageglean.attributes.model_files import encode
from pageglean.comparison.labels import read_label
from pageglean.comparison.quantities import Hint, read_quantity
from pageglean.page.blocks import Blocks
from pageglean.page.decoding import decode_page
from pageglean.page.html_reader import read_html
from price_training.made_up_shops import made_up_shops

# A hundred shops are too few to show every sign of a saving or an instalment. The weights are
# therefore drawn towards these guesses, and not towards zero.
GUESSES = {
    2: "in markup, in title, labelled price",
    1: "named price, named current, beside struck, current before, none: article,"
    " none: a list follows",
    0.5: "named large, beside higher, first after headline",
    -0.2: "lines from button",
    -0.5: "beside lower, regular before, named regular, tax excluded, dearer in markup,"
    " lines after headline, lines before headline",
    -1: "beside far higher, former after, named saving, within shipping, within instalment,"
    " period among outright prices,"
    " other cost after, named unit, named_others, within card, link, in prose,"
    " within cart, amounts on its path, shared with headline, in headline,"
    " after a linked name, none: marked up for sale",
    -2: "former in markup, named former, saving after, shipping after, instalment after,"
    " named instalment, other cost before, negative, navigation, footer, is a difference,"
    " in card, regular beside lower, restated, none",
    -3: "former before, saving before, shipping before, instalment before, under others' heading",
}
PRIOR = {name: weight for weight, names in GUESSES.items() for name in names.split(", ")}
MADE_UP_PAGES, MADE_UP_SITES = 400, 20
PULL = 1.0
FOLDS = 10
TOLERANCE = 0.005
NOT_FOR_SALE = ("article", "forum", "documentation", "listing", "collection")


@dataclass
class Example:
    url: str
    price: float | None
    """None if the page offers no one thing for sale."""
    candidates: Candidates
    without_markup: Candidates
    """The same page as many small shops would write it."""
    marked_up: list[float]
    is_measured: bool

    @property
    def site(self) -> str:
        return site_of(self.url)


def site_of(url: str) -> str:
    names = (urlsplit(url).hostname or "").split(".")[:-1] or [""]
    return names[-2] if len(names) > 1 and names[-1] in ("co", "com", "or", "ne") else names[-1]


def json_lines(path: Path) -> list[dict[str, Any]]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def labelled_pages(data: Path) -> Iterator[tuple[str, str, float | None, bool]]:
    """Each page's address, HTML and price, and whether it is one of those that are measured."""
    for page in json_lines(data / "facts" / "pages.jsonl.gz"):
        if "price" in page["facts"] or page["kind"] == "recipe":
            label = page["facts"].get("price")
            yield page["url"], page["html"], label and label["number"], "price" in page["facts"]
    for page in json_lines(data / "pairs" / "labels.jsonl"):
        quantities = (
            read_quantity(pair["value"], Hint("money"))
            for pair in page["pairs"]
            if read_label(pair["attribute"] or "price").name == "price"
        )
        prices = {q.number for q in quantities if q and q.unit.kind == "money"}
        has_none = page["set"] == "no-pairs" or page["kind"] in ("company", "job", "person")
        if len(prices) == 1 or has_none:
            html = decode_page((data / "pairs" / page["file"]).read_bytes())
            yield page["url"], html, None if has_none else prices.pop(), False
    for page in json_lines(data / "unlabelled.jsonl.gz"):
        if page["type"] in NOT_FOR_SALE:
            yield page["url"], page["html"], None, False
    for number, (html, price) in enumerate(made_up_shops(MADE_UP_PAGES)):
        yield f"https://shop{number % MADE_UP_SITES}.example/{number}", html, price, False


def read_example(url: str, html: str, price: float | None, is_measured: bool) -> Example | None:
    snapshot = read_html(html)
    if not len(blocks := Blocks(snapshot)):
        return None
    headline, markup = what_it_is_about(blocks)
    around = Surroundings(snapshot, blocks, headline[0] if headline else 0)
    if not find_candidates(around, markup, "").tags and not is_measured:
        return None
    kind = extract(snapshot).kind
    bare = replace(Markup(), offers=Offers(currency=markup.offers.currency))
    candidates = find_candidates(around, markup, kind)
    without = find_candidates(around, bare, "" if kind == markup.kind == "product" else kind)
    return Example(url, price, candidates, without, markup.offers.prices, is_measured)


def read_examples(data: Path) -> list[Example]:
    pages = {url: (url, *rest) for url, *rest in reversed(list(labelled_pages(data)))}
    return [example for page in pages.values() if (example := read_example(*page))]


def is_right(amount: float, price: float | None) -> bool:
    return price is not None and abs(amount - price) <= TOLERANCE * price


def train(examples: Sequence[Example]) -> Ranker:
    """Maximises the chance of the right amount, wherever it is shown. Sites weigh equally."""
    pages_of_site = Counter(example.site for example in examples)
    choices = []
    for example in examples:
        for found in (example.candidates, example.without_markup):
            shown = [place for place, is_struck in enumerate(found.is_struck) if not is_struck]
            right = [is_right(found.tags[place].quantity.number, example.price) for place in shown]
            rows = [*(found.features[place] for place in shown), found.of_none]
            if shown:
                weight = 0.5 / pages_of_site[example.site] ** 0.75
                choices.append((rows, np.array([*right, not any(right)]), weight))
    names = sorted({name for rows, _, _ in choices for row in rows for name in row} | PRIOR.keys())
    prior = np.array([PRIOR.get(name, 0) for name in names], float)
    matrices = [
        np.array([[row.get(n, 0) for n in names] for row in rows]) for rows, _, _ in choices
    ]

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        total, slope = PULL / 2 * ((weights - prior) ** 2).sum(), PULL * (weights - prior)
        for matrix, (_, right, weight) in zip(matrices, choices, strict=True):
            scores = matrix @ weights
            odds = np.exp(scores - scores.max())
            of_all, of_right = odds.sum(), odds[right].sum()
            total += weight * np.log(of_all / of_right)
            slope = slope + weight * (odds / of_all - odds * right / of_right) @ matrix
        return total, slope

    weights = minimize(loss, prior, jac=True, method="L-BFGS-B").x
    return Ranker(FEATURES_VERSION, dict(zip(names, weights.round(2).tolist(), strict=True)))


def cross_validate(examples: Sequence[Example], sealed: set[str], show_errors: bool) -> None:
    counts: Counter[str] = Counter()
    for fold in range(FOLDS):
        held_out = {e.site for e in examples if zlib.crc32(e.site.encode()) % FOLDS == fold}
        ranker = train([e for e in examples if e.site not in held_out | sealed])
        for example in (e for e in examples if e.site in held_out):
            for name, found, marked_up in (
                ("with markup", example.candidates, example.marked_up),
                ("without markup", example.without_markup, []),
            ):
                price = choose_price(found, ranker)
                amounts = [price.tag.quantity.number] if price else marked_up
                amount = amounts[0] if len(amounts) == 1 else None
                outcome = "right" if amount and is_right(amount, example.price) else "wrong"
                outcome = outcome if amount else "none"
                group = "other prices" if example.price else "no price"
                group = "deciding prices" if example.is_measured and example.price else group
                group = "made up" if ".example/" in example.url else group
                counts[f"{group}, {name}: {outcome}"] += 1
                is_error = outcome == "wrong" or (outcome == "none" and example.price)
                if show_errors and is_error and example.site not in sealed:
                    print(f"{example.url[:70]} {name}: {amount}, not {example.price}")
    for name, count in sorted(counts.items()):
        print(f"{name:45}{count:4}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--errors", action="store_true", help="list the pages that went wrong")
    arguments = parser.parse_args()
    labels = json_lines(arguments.data / "pairs-test" / "labels.jsonl")
    sealed = {site_of(page["url"]) for page in labels}
    examples = read_examples(arguments.data)
    cross_validate(examples, sealed, arguments.errors)
    RANKER_FILE.write_bytes(encode(train([e for e in examples if e.site not in sealed])))


if __name__ == "__main__":
    main()
