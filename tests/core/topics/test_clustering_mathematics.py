"""SSM, fuzzy C-means and the validity indices, against answers worked out another way."""

from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

from pageglean.page.html_reader import read_html
from pageglean.topics.communities import find_communities
from pageglean.topics.fcm import (
    Partition,
    centres_of,
    fuzzy_c_means,
    memberships_at,
    random_start,
    similarity_start,
)
from pageglean.topics.keywords import Keyword
from pageglean.topics.neighbours import neighbour_graph, profiles_of
from pageglean.topics.rahman_method import published_groups, published_keywords, ssm_matrix
from pageglean.topics.ranking import as_neighbours, company
from pageglean.topics.similarity import likeness_to, ssm_weights
from pageglean.topics.validity import davies_bouldin, duplication, kwon, xie_beni
from pageglean.topics.weights import unweighed, weighed_together

SYNONYMS = [{"car", "automobile", "auto"}, {"sofa", "couch"}]
TERMS = ["car", "automobile", "auto", "sofa", "couch", "comet", "yeast", "zorb", "x100"]
pages = st.dictionaries(st.sampled_from(TERMS), st.integers(1, 500))
LINE = np.array([[0.0], [2.0], [10.0], [14.0]])
SOFT = Partition(np.array([[1, 0], [0.8, 0.2], [0.1, 0.9], [0, 1]]), np.array([[1.0], [12.0]]), 2)


def keywords(page):
    return [Keyword(term, term, weight) for term, weight in page.items()]


def vectors_of(*pages):
    return list(weighed_together([unweighed(keywords(page))[0] for page in pages]))


def test_algorithm_one_multiplies_the_frequency_by_each_tag():
    html = "<title>Comet</title><h2>The comet</h2><p>A comet has a <b>tail</b> of dust quickly."

    found = {keyword.term: keyword.weight for keyword in published_keywords(read_html(html))}

    assert found == {"comet": 3 * (10 + 8 + 1), "tail": 2}


def test_equation_one_on_a_small_case():
    first, second = {"car": 4, "comet": 2, "yeast": 1}, {"automobile": 3, "comet": 5, "sofa": 5}

    assert ssm_matrix([keywords(first), keywords(second)])[0, 1] == pytest.approx(14 / 20)


@given(pages, pages)
@settings(deadline=None)
def test_published_ssm_agrees_with_a_plain_loop(first, second):
    def matched(own, other):
        alike = set(other).union(*(words for words in SYNONYMS if words & other.keys()))
        return sum(weight for term, weight in own.items() if term in alike)

    total = sum(first.values()) + sum(second.values())
    ssm = ssm_matrix([keywords(first), keywords(second)])

    assert ssm[0, 1] == ssm[1, 0]
    assert ssm[0, 1] * total == pytest.approx(matched(first, second) + matched(second, first))
    assert ssm[0, 0] == bool(first)


@given(pages, pages, st.lists(pages, max_size=3))
@settings(deadline=None)
def test_similarity_is_symmetric_and_between_0_and_1(first, second, history):
    one, other, *_ = vectors_of(first, second, *history)
    [forth], [back] = likeness_to(one, [other]).similarity(), likeness_to(other, [one]).similarity()

    assert forth == pytest.approx(back, abs=1e-6)
    assert 0 <= forth <= 1
    assert (forth > 0) == bool(first.keys() & second.keys())


@given(pages.filter(bool), pages.filter(bool))
@settings(deadline=None)
def test_the_default_ssm_is_equation_one(first, second):
    one, other, copy, _ = vectors_of(first, second, first, second)
    own, theirs = (dict(zip(v["term"], ssm_weights(v), strict=True)) for v in (one, other))
    shared = sum(own[term] + theirs[term] for term in own.keys() & theirs.keys())
    expected = shared / (sum(own.values()) + sum(theirs.values()))

    assert likeness_to(one, [other]).ssm[0] == pytest.approx(expected, abs=1e-5)
    assert likeness_to(one, [copy]).similarity()[0] == pytest.approx(1, abs=1e-5)


def test_terms_that_share_their_low_bits_are_told_apart():
    one, other = vectors_of({"a": 1, "b": 1, "c": 1}, {"a": 1, "b": 1, "c": 1})
    one["term"], other["term"] = [5, 5 + 2**16, 5 + 2**17], [5, 5 + 2**16, 5 + 2**18]

    assert likeness_to(one, [other]).ssm[0] == pytest.approx(2 / 3, abs=0.02)


def test_inverted_lists_find_the_neighbours_that_comparing_every_pair_does():
    random = np.random.default_rng(0)
    drawn = (random.integers(40, size=25) + 20 * (page % 30) for page in range(300))
    vectors = vectors_of(*({f"w{w}": int(random.integers(1, 9)) for w in row} for row in drawn))
    every_pair = np.array([likeness_to(vector, vectors).similarity() for vector in vectors])
    np.fill_diagonal(every_pair, 0)

    graph = neighbour_graph(vectors, profiles_of(vectors)).similarity().toarray()

    assert np.sort(graph)[:, -5:] == pytest.approx(np.sort(every_pair)[:, -5:], abs=1e-5)


def test_memberships_and_centres_of_a_small_case():
    assert memberships_at(np.array([[1.0, 4.0]]), 2)[0] == pytest.approx([4 / 5, 1 / 5])
    assert memberships_at(np.array([[1.0, 4.0]]), 1.5)[0] == pytest.approx([16 / 17, 1 / 17])
    assert memberships_at(np.array([[0.0, 4.0]]), 1.01)[0] == pytest.approx([1, 0])
    expected = [(0.64 * 2 + 0.01 * 10) / 1.65, (0.04 * 2 + 0.81 * 10 + 14) / 1.85]
    assert centres_of(LINE, SOFT.memberships, 2).ravel() == pytest.approx(expected)


def test_fuzzy_c_means_reaches_the_minimum_that_a_grid_search_finds():
    grid = np.array(list(product(np.arange(0.005, 3, 0.01), np.arange(10.005, 14, 0.01))))
    # With the best memberships put in, Bezdek's objective at m = 2 is a sum of harmonic terms.
    objective = (1 / (1 / (LINE[:, :, None] - grid) ** 2).sum(axis=2)).sum(axis=0)

    found = fuzzy_c_means(LINE, random_start(4, 2), 2, tolerance=1e-9)

    assert np.sort(found.centres.ravel()) == pytest.approx(grid[objective.argmin()], abs=0.01)
    assert found.memberships.sum(axis=1) == pytest.approx(1)


def test_the_similarity_start_takes_a_seed_from_each_group():
    similarities = np.kron(np.eye(2), np.full((2, 2), 0.7)) + 0.1 + 0.2 * np.eye(4)

    start = similarity_start(similarities, 2)

    assert start[:, 0] == pytest.approx([10 / 11, 8 / 9, 1 / 11, 1 / 9])


def test_impossible_settings_are_refused():
    with pytest.raises(ValueError, match="fuzziness"):
        fuzzy_c_means(LINE, SOFT.memberships, 1)
    with pytest.raises(ValueError, match="2 pages cannot make 3"):
        similarity_start(np.eye(2), 3)


def test_the_three_indices_on_a_small_case():
    scatter = 1 + (0.64 * 1 + 0.04 * 100) + (0.01 * 81 + 0.81 * 4) + 4

    assert xie_beni(LINE, SOFT) == pytest.approx(scatter / (4 * 11**2))
    assert kwon(LINE, SOFT) == pytest.approx((scatter + 5.5**2) / 11**2)
    assert davies_bouldin(LINE, SOFT) == pytest.approx((1 + 2) / 11)


@pytest.mark.parametrize("index", [xie_beni, kwon, davies_bouldin])
def test_collapsed_clusters_score_worst(index):
    assert index(LINE, Partition(np.full((4, 2), 0.5), np.full((2, 1), 6.5), 2)) == np.inf


def test_duplication_counts_the_strongest_members_that_clusters_share():
    assert duplication(SOFT, 2) == 0
    assert duplication(SOFT, 3) == pytest.approx(4 / 6)


def test_the_published_method_separates_plain_groups():
    pages = [{"car": 9}, {"automobile": 5, "zorb": 1}, {"comet": 4}, {"comet": 7, "yeast": 1}]

    groups = published_groups([keywords(page) for page in pages], clusters=2)

    assert sorted(map(sorted, groups)) == [[0, 1], [2, 3]]
    assert published_groups([]) == []
    assert sum(map(len, published_groups([[], []]))) == 2


def test_communities_are_the_best_of_all_partitions_of_a_small_graph():
    graph = np.kron(np.eye(2), np.ones((3, 3))) - np.eye(6)
    graph[2, 3] = graph[3, 2] = 0.8

    def quality(groups):
        return sum(
            graph[a, b] - 0.3 for a, b in combinations(range(6), 2) if groups[a] == groups[b]
        )

    found = find_communities(sparse.csr_array(graph), 0.3)

    assert quality(found) == pytest.approx(max(map(quality, product(range(4), repeat=6))))


def test_company_is_the_cosine_of_two_step_walks():
    similarities = np.random.default_rng(0).integers(1, 9, (6, 6)) / 8 * (1 - np.eye(6))
    graph = {page: as_neighbours(np.arange(6), row) for page, row in enumerate(similarities)}
    step = 0.1 * np.eye(6) + 0.9 * similarities**2 / (similarities**2).sum(axis=1, keepdims=True)
    walks = step @ step
    walks /= np.linalg.norm(walks, axis=1, keepdims=True)

    assert company(0, [1, 2, 3], graph) == pytest.approx(walks[1:4] @ walks[0])
