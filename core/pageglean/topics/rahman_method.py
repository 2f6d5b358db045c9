"""Rahman, Chapa and Kabir's method as they published it, to compare the default with.

It compares every pair of pages, and its memberships collapse to 1/k on real ones.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain

import numpy as np

from pageglean.language.lexicon import look_up
from pageglean.language.words import detect_language, word_reader
from pageglean.page.main_content import passages
from pageglean.page.snapshot import Snapshot
from pageglean.topics.fcm import fuzzy_c_means, similarity_start
from pageglean.topics.identity import Members
from pageglean.topics.keywords import Keyword, tag_weight
from pageglean.topics.sparse import Matrix, matrix
from pageglean.topics.weights import Floats

FUZZINESS = 2
CLUSTERS = 10
# The paper has both thresholds, but gives no value for either.
_LEAST_FREQUENCY = 1
_LEAST_WEIGHT = 2


def published_keywords(snapshot: Snapshot) -> list[Keyword]:
    """Algorithm I: a noun's frequency times the sum of the weights of the tags that it is in."""
    texts = [(tag_weight(["title"]), snapshot.title)]
    texts += [(tag_weight(tags), text) for own in passages(snapshot) for text, tags in own.runs]
    read = word_reader(detect_language(" ".join(text for _, text in texts), snapshot.language))
    frequencies: Counter[str] = Counter()
    tag_weights: dict[str, set[int]] = defaultdict(set)
    spellings: dict[str, str] = {}
    for weight, text in texts:
        for word in read(text):
            if word.is_noun and not word.is_compound:
                frequencies[word.term] += 1
                tag_weights[word.term].add(weight)
                spellings.setdefault(word.term, word.spelling)
    keywords = (
        Keyword(term, spellings[term], frequency * sum(tag_weights[term]))
        for term, frequency in frequencies.items()
        if frequency >= _LEAST_FREQUENCY
    )
    return sorted((k for k in keywords if k.weight >= _LEAST_WEIGHT), key=lambda k: -k.weight)


def ssm_matrix(pages: Sequence[Sequence[Keyword]]) -> Floats:
    """Equation 1 for every pair. A keyword counts once, however many synonyms it meets."""
    weights, terms = weight_matrix(pages)
    # A term is its own first sense, so that words unknown to WordNet still match.
    senses = [[f"={term}", *(look_up("synsets", term) or "").split()] for term in terms]
    _, columns = np.unique(list(chain.from_iterable(senses)), return_inverse=True)
    rows = np.repeat(np.arange(len(terms)), list(map(len, senses)))
    has_sense = matrix(np.ones(len(rows)), rows, columns, (len(terms), len(rows)))
    is_matched = (weights @ has_sense @ has_sense.T).sign()
    matched = (weights @ is_matched.T).toarray().astype(float)
    totals = weights.sum(axis=1).astype(float)
    ssm: Floats = (matched + matched.T) / np.maximum(totals[:, None] + totals, 1e-9)
    return np.minimum(ssm, 1)


def weight_matrix(pages: Sequence[Sequence[Keyword]]) -> tuple[Matrix, list[str]]:
    """A row a page and a column a term, and the terms."""
    keywords = list(chain.from_iterable(pages))
    terms, columns = np.unique([keyword.term for keyword in keywords], return_inverse=True)
    rows = np.repeat(np.arange(len(pages)), [len(page) for page in pages])
    values = np.array([keyword.weight for keyword in keywords])
    return matrix(values, rows, columns, (len(pages), len(terms))), terms.tolist()


def published_groups(pages: Sequence[Sequence[Keyword]], clusters: int = CLUSTERS) -> list[Members]:
    """Fuzzy C-means on the rows of SSM. Each page is listed in its strongest cluster."""
    if not pages:
        return []
    ssm = ssm_matrix(pages)
    start = similarity_start(ssm, min(clusters, len(pages)))
    groups: dict[int, Members] = defaultdict(dict)
    for page, shares in enumerate(fuzzy_c_means(ssm, start, FUZZINESS).memberships):
        groups[int(shares.argmax())][page] = float(shares.max())
    return list(groups.values())
