"""Rahman, Chapa and Kabir's experiment: SSM against cosine and Jaccard, under fuzzy C-means.

    python benchmarks/topics_paper.py DATA/topics

It prints Markdown tables. "Top" is the mean of each page's largest membership, times the number of
clusters: at 1.00 the clusters have collapsed into one. ARI, which the paper does not use, is the
agreement of each page's strongest cluster with its labelled topic.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from sklearn.metrics import adjusted_rand_score

from pageglean.page.html_reader import read_html
from pageglean.topics import rahman_method
from pageglean.topics.fcm import Partition, fuzzy_c_means, random_start, similarity_start
from pageglean.topics.keywords import Keyword
from pageglean.topics.sparse import unit_rows
from pageglean.topics.validity import davies_bouldin, duplication, kwon, xie_beni
from pageglean.topics.weights import Floats
from topic_sets import arguments, read_set

PAGES = 500
CLUSTERS = (5, 10, 15, 20)
COLUMNS = (
    "Measure", "Clusters", "Start", "Davies-Bouldin", "Xie-Beni", "Kwon", "Duplication, 10",
    "Duplication, 20", "Top", "ARI",
)  # fmt: skip


def measures(pages: Sequence[Sequence[Keyword]]) -> Iterator[tuple[str, Floats]]:
    yield "SSM", rahman_method.ssm_matrix(pages)
    weights, _ = rahman_method.weight_matrix(pages)
    unit, present = unit_rows(weights), weights.sign()
    yield "Cosine", (unit @ unit.T).toarray().astype(float)
    shared, sizes = (present @ present.T).toarray().astype(float), present.sum(axis=1)
    yield "Jaccard", shared / np.maximum(sizes[:, None] + sizes - shared, 1)


def figures(points: Floats, partition: Partition, topics: list[str]) -> list[str]:
    shares = partition.memberships
    return [
        *(f"{index(points, partition):.3g}" for index in (davies_bouldin, xie_beni, kwon)),
        *(f"{duplication(partition, strongest):.0%}" for strongest in (10, 20)),
        f"{shares.max(axis=1).mean() * shares.shape[1]:.2f}",
        f"{adjusted_rand_score(topics, shares.argmax(axis=1)):.2f}",
    ]


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--fuzziness", type=float, default=rahman_method.FUZZINESS)
    args = parser.parse_args()
    for name in args.sets:
        pages = read_set(args.data, name)
        pages = [pages[at] for at in np.random.default_rng(0).permutation(len(pages))[:PAGES]]
        topics = [page.topic for page in pages]
        keywords = [rahman_method.published_keywords(read_html(page.html)) for page in pages]
        print(f"\n{name}, {len(pages)} pages\n\n| {' | '.join(COLUMNS)} |")
        print("|---" * len(COLUMNS) + "|")
        for measure, points in measures(keywords):
            for clusters in CLUSTERS:
                starts = {
                    "similarity": similarity_start(points, clusters),
                    "random": random_start(len(pages), clusters),
                }
                for kind, start in starts.items():
                    partition = fuzzy_c_means(points, start, args.fuzziness)
                    row = [measure, str(clusters), kind, *figures(points, partition, topics)]
                    print(f"| {' | '.join(row)} |")


if __name__ == "__main__":
    main()
