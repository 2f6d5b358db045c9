"""Accuracy of similar pages and topics on topic-labelled pages, each set in a store of its own.

    python benchmarks/topics_accuracy.py DATA/topics [--titles] [--labels]

p@5      the share of a page's five most similar pages that have its topic
ARI      agreement of each page's strongest group with its topic, on the better of the two levels
F1       `mixed` has all sets in one history; for each topic of `web`, its best group's F1
purity   the share of grouped pages that have the commonest label of their specific topic
grouped  the share of pages that are in a specific topic
kept     the share of them that stay in a topic with the same id when 5% more pages arrive
`bridge` stores one Japanese page at a time among the English news, and gives p@5 for its subject.
`short` has histories of two pages on each of five topics of `web`, and gives the share of pages for
which the sidebar shows their fellow, and the share for which it shows a page on another topic.
The baselines use TF-IDF cosine on the same words, and are told the true number of topics: k-means,
and spectral clustering of each page's 6, 10 or 30 nearest or of all, whichever is best on the set.
"""

import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import mean

import numpy as np
from apsw import Connection
from sklearn.cluster import KMeans, SpectralClustering
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import adjusted_rand_score
from sklearn.neighbors import NearestNeighbors, kneighbors_graph

from generated_history import record_prose
from pageglean.language.words import detect_language, word_reader
from pageglean.page.html_reader import read_html
from pageglean.page.main_content import main_passages
from pageglean.topics.identity import strongest_groups
from pageglean_host.history.forgetting import forget_pages
from pageglean_host.history.recording import record_title
from pageglean_host.history.rereading import bring_topics_up_to_date
from pageglean_host.store.database import transaction
from pageglean_host.store.opening import open_store
from pageglean_host.store.pages import find_page
from pageglean_host.store.visits import Visit
from pageglean_host.topics.listing import get_topic, topic_pages
from pageglean_host.topics.plan import read_topics
from pageglean_host.topics.similar import similar_pages
from topic_sets import SETS, TopicPage, arguments, read_set

NEIGHBOURS = 5
SAME_SUBJECT = {"sports-watch": "sport", "movie-enter": "entertainment", "it-life-hack": "tech"}
Figures = dict[str, float]


@contextmanager
def empty_store() -> Iterator[Connection]:
    with tempfile.TemporaryDirectory() as folder, closing(open_store(Path(folder, "store"))) as db:
        yield db


def record(db: Connection, pages: Sequence[TopicPage], titles: bool) -> dict[int, str]:
    """Each page's id, and its labelled topic."""
    with transaction(db):
        for page in pages:
            if titles:
                record_title(db, Visit(page.url, 1, ""), page.title)
            else:
                record_prose(db, Visit(page.url, 1, ""), read_html(page.html))
    return {find_page(db, page.url) or 0: page.topic for page in pages}


def precision(db: Connection, page_id: int, topic: str, truth: dict[int, str]) -> float:
    found = similar_pages(db, page_id, NEIGHBOURS)
    return sum(truth[other.id] == topic for other in found) / NEIGHBOURS


def agreement(db: Connection, truth: dict[int, str]) -> Figures:
    stored = read_topics(db)
    top = {key for (key,) in db.execute("SELECT id FROM topics WHERE parent IS NULL")}
    upper = {key: pages for key, pages in (stored.themes | stored.topics).items() if key in top}
    levels = [strongest_groups(upper), strongest_groups(stored.topics)]
    found = [[level.get(page, -page) for page in truth] for level in levels]
    cells = Counter((group, truth[page]) for page, group in levels[1].items())
    commonest = {group: count for (group, _), count in reversed(cells.most_common())}
    return {
        "ARI": max(adjusted_rand_score(list(truth.values()), groups) for groups in found),
        "purity": sum(commonest.values()) / max(len(levels[1]), 1),
        "grouped": len(levels[1]) / len(truth),
        "themes": len(stored.themes),
        "topics": len(stored.topics),
    }


def small_topic_f1(db: Connection, small: Sequence[TopicPage]) -> float:
    stored = read_topics(db)
    groups = [members.keys() for members in (stored.themes | stored.topics).values()]
    names = {page.topic for page in small}
    topics = [{find_page(db, page.url) for page in small if page.topic == name} for name in names]
    return mean(max(2 * len(t & g) / (len(t) + len(g)) for g in groups) for t in topics)


def stability(pages: Sequence[TopicPage], titles: bool) -> float:
    shuffled = [pages[at] for at in np.random.default_rng(0).permutation(len(pages))]
    old = round(len(pages) / 1.05)
    with empty_store() as db:
        record(db, shuffled[:old], titles)
        bring_topics_up_to_date(db)
        before = strongest_groups(read_topics(db).topics)
        record(db, shuffled[old:], titles)
        bring_topics_up_to_date(db)
        after = read_topics(db).topics
    return mean(page in after.get(topic, ()) for page, topic in before.items())


def bridge(english: Sequence[TopicPage], japanese: Sequence[TopicPage], titles: bool) -> Figures:
    scores, chances = [], []
    with empty_store() as db:
        truth = record(db, english, titles)
        bring_topics_up_to_date(db)
        for page in (page for page in japanese if page.topic in SAME_SUBJECT):
            [page_id], topic = record(db, [page], titles), SAME_SUBJECT[page.topic]
            scores.append(precision(db, page_id, topic, truth))
            chances.append(mean(other == topic for other in truth.values()))
            forget_pages(db, [page_id])
    return {"p@5": mean(scores), "by chance": mean(chances)}


def short_histories(pages: Sequence[TopicPage], titles: bool) -> Figures:
    random, names, shown = np.random.default_rng(0), sorted({page.topic for page in pages}), []
    for _ in range(30):
        topics = ([p for p in pages if p.topic == name] for name in random.permutation(names)[:5])
        chosen = [own[at] for own in topics for at in random.permutation(len(own))[:2]]
        with empty_store() as db:
            truth = record(db, chosen, titles)
            for page_id, topic in truth.items():
                found = similar_pages(db, page_id, NEIGHBOURS)
                shown.append({truth[other.id] == topic for other in found if not other.weak})
    return {"fellow": mean(True in s for s in shown), "stranger": mean(False in s for s in shown)}


def baseline(pages: Sequence[TopicPage], titles: bool) -> Figures:
    def words(page: TopicPage) -> list[str]:
        content = [] if titles else main_passages(read_html(page.html))
        text = " . ".join([page.title, *(passage.text for passage in content)])
        return [w.term for w in word_reader(detect_language(text))(text) if not w.is_compound]

    vectors = TfidfVectorizer(analyzer=words, sublinear_tf=True).fit_transform(pages)
    truth = np.array([page.topic for page in pages])
    nearest = NearestNeighbors(n_neighbors=NEIGHBOURS, metric="cosine").fit(vectors).kneighbors()[1]
    count, cosines = len(set(truth)), (vectors @ vectors.T).toarray()
    graphs = (
        kneighbors_graph(vectors, size, metric="cosine").toarray() * cosines
        for size in (6, 10, 30, len(pages) - 1)
    )
    spectral = SpectralClustering(
        count, affinity="precomputed", assign_labels="cluster_qr", random_state=0
    )
    k_means = KMeans(count, n_init=10, random_state=0)
    return {
        "TF-IDF p@5": float((truth[nearest] == truth[:, None]).mean()),
        "k-means ARI": adjusted_rand_score(truth, k_means.fit_predict(vectors)),
        "spectral ARI": max(
            adjusted_rand_score(truth, spectral.fit_predict(g + g.T)) for g in graphs
        ),
    }


def show_labels(db: Connection) -> None:
    query = "SELECT id FROM topics ORDER BY coalesce(parent, id), NOT is_theme, id"
    for (topic_id,) in db.execute(query).fetchall():
        if topic := get_topic(db, topic_id):
            examples = " / ".join(page.title[:30] for page in topic_pages(db, topic_id, 0, 3))
            print(f"{'  ' * bool(topic.parent)}{topic.label} ({topic.size}): {examples}")


def measure(sets: dict[str, list[TopicPage]], name: str, titles: bool, labels: bool) -> Figures:
    if name == "bridge":
        return bridge(sets["bbc"], sets["livedoor"], titles)
    if name == "short":
        return short_histories(sets["web"], titles)
    pages = sets.get(name) or [page for own in sets.values() for page in own]
    with empty_store() as db:
        truth = record(db, pages, titles)
        bring_topics_up_to_date(db)
        if labels:
            show_labels(db)
        if name == "mixed":
            figures = {"F1": small_topic_f1(db, sets["web"])}
        else:
            figures = {"p@5": mean(precision(db, *page, truth) for page in truth.items())}
            figures |= agreement(db, truth) | baseline(pages, titles)
    return figures | {"kept": stability(pages, titles)}


def main() -> None:
    parser = arguments(__doc__, (*SETS, "mixed", "bridge", "short"))
    parser.add_argument("--titles", action="store_true", help="store the pages' titles alone")
    parser.add_argument("--labels", action="store_true", help="print every group's label")
    args = parser.parse_args()
    sets = {name: read_set(args.data, name) for name in SETS}
    results = {}
    for name in args.sets:
        show(name, results.setdefault(name, measure(sets, name, args.titles, args.labels)))
    if set(SETS) <= results.keys():
        show("mean", {key: mean(results[name][key] for name in SETS) for key in results["web"]})


def show(name: str, figures: Figures) -> None:
    print(f"{name:9}", "  ".join(f"{key} {round(value, 3)}" for key, value in figures.items()))


if __name__ == "__main__":
    main()
