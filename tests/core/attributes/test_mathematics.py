"""The models' arithmetic, against brute force and sums worked out on paper."""

import math
from itertools import combinations, pairwise, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pageglean.attributes.finding.forest import Forest
from pageglean.attributes.finding.model import MODEL_FILE, FinderModel
from pageglean.attributes.finding.segments import Segment, best_set, decode, segment_chances
from pageglean.attributes.model_files import MODELS, encode
from pageglean.attributes.model_files import decode as decode_model
from pageglean.attributes.ontology.model import Concept, Knowledge, Ontology, starter_knowledge
from pageglean.attributes.yoshida.by_words import block_states
from pageglean.attributes.yoshida.roles import Roles, good_turing, transitions
from pageglean.attributes.yoshida.viterbi import viterbi

PEOPLE = Ontology(
    "person",
    10,
    [
        Concept("Name", {"name": 10}, {"name": 10}, {"john": 6, "smith": 7, "may": 6}),
        Concept("Born", {"born": 9}, {"born": 9}, {"0": 12, "may": 8}),
        Concept("Pet", {"pet": 2}, {"pet": 7}, {"cat": 8, "fish": 1}),
    ],
    {"the": 20, "is": 9, "and": 1},
)


@pytest.mark.parametrize("seed", range(20))
def test_viterbi_finds_the_path_that_brute_force_finds(seed):
    chance = np.random.default_rng(seed)
    initial = chance.dirichlet(np.ones(4))
    moves = transitions(initial, concepts=1)
    emissions = chance.random((5, 4))

    def probability(path):
        steps = math.prod(moves[a, b] for a, b in pairwise(path))
        return initial[path[0]] * steps * math.prod(emissions[range(5), path])

    best = max(product(range(4), repeat=5), key=probability)
    assert viterbi(initial, moves, np.log(emissions)) == list(best)


def test_transitions_follow_both_constraints():
    # States: attribute, value, rare, sentence.
    expected = [
        [1 / 2, 1 / 2, 0, 0],
        [1 / 16, 1 / 2, 3 / 16, 4 / 16],
        [1 / 14, 2 / 14, 1 / 2, 4 / 14],
        [1 / 12, 2 / 12, 3 / 12, 1 / 2],
    ]
    assert transitions(np.array([0.1, 0.2, 0.3, 0.4]), 1) == pytest.approx(np.array(expected))


@pytest.mark.parametrize("language", ["en", "ja"])
def test_every_starter_ontology_gives_probabilities_that_sum_to_one(language):
    for ontology in starter_knowledge(language).ontologies:
        roles = Roles(ontology, top=10)
        assert roles.transitions.sum(axis=1) == pytest.approx(1)
        assert roles.initial.sum() == pytest.approx(1)
        assert np.exp(roles.word_logs).sum(axis=0) == pytest.approx(1)
        assert np.isfinite(roles.word_logs).all()


def test_words_that_an_ontology_lacks_share_what_is_left():
    words = np.exp(Roles(PEOPLE, top=2, vocabulary_size=50).word_logs)
    known = len(words) - 1
    assert words[:-1].sum(axis=0) + (50 - known) * words[-1] == pytest.approx(1)


def test_good_turing_adjusts_small_counts_only():
    # N0 = 4, N1 = 3, N2 = 2, N3 = 1 and N4 = 0, so 3 has no class above it and stays.
    counts = np.array([[0, 0, 0, 0, 1, 1, 1, 2, 2, 3, 6, 40]], float)
    expected = [3 / 4] * 4 + [2 * 2 / 3] * 3 + [3 * 1 / 2] * 2 + [3, 6, 40]
    assert good_turing(counts)[0] == pytest.approx(expected)


def test_good_turing_leaves_no_zero_when_nothing_was_seen_once():
    assert (good_turing(np.array([[0, 0, 9.0]])) > 0).all()


def test_attributes_outside_the_top_are_rare_and_prose_is_a_sentence():
    roles = Roles(PEOPLE, top=2)
    logs = roles.emission_logs([["pet"], ["cat"], ["the", "is"]])
    assert block_states(roles, logs, "bayes") == [roles.rare, roles.rare, roles.rare + 1]


def test_the_hmm_reads_a_word_by_its_label_and_naive_bayes_cannot():
    roles = Roles(PEOPLE, top=2)
    logs = roles.emission_logs([["name"], ["may"], ["born"], ["may"]])
    assert block_states(roles, logs, "hmm") == [0, 1, 2, 3]
    assert block_states(roles, logs, "bayes") == [0, 3, 2, 3]


SEGMENTS = st.lists(
    st.builds(
        lambda first, length, score: Segment(first, first + length, first, score),
        st.integers(0, 8),
        st.integers(1, 4),
        st.floats(-4, 4),
    ),
    max_size=7,
)


@given(SEGMENTS)
@settings(derandomize=True, deadline=None)
def test_segment_decoding_agrees_with_listing_every_set(segments):
    sets = {
        chosen: sum(segments[i].score for i in chosen)
        for size in range(len(segments) + 1)
        for chosen in combinations(range(len(segments)), size)
        if all(a.stop <= b.first for a, b in pairwise(sorted(segments[i] for i in chosen)))
    }
    total = sum(map(math.exp, sets.values()))
    expected = [
        sum(math.exp(score) for chosen, score in sets.items() if i in chosen) / total
        for i in range(len(segments))
    ]
    assert segment_chances(segments) == pytest.approx(expected)
    assert sum(s.score for s in best_set(segments)) == pytest.approx(max(sets.values()), abs=1e-9)


def test_a_label_with_two_likely_lengths_keeps_its_whole_confidence():
    [(segment, confidence)] = decode([Segment(0, 2, 0, math.log(4)), Segment(0, 3, 0, math.log(5))])
    assert (segment.stop, confidence) == (3, pytest.approx(0.9))


def test_the_forest_reaches_the_leaves_that_walking_each_tree_reaches():
    trees = decode_model((MODELS / MODEL_FILE).read_bytes(), FinderModel).value_length
    rows = np.random.default_rng(0).normal(0, 2, (300, len(trees.features))).astype(np.float32)

    def walk(row, tests, lefts, values):
        # The split whose left side starts at `first` and reaches furthest is the top one there.
        first, stop = 0, max(lefts).bit_length() + 1
        while inside := [
            i for i, x in enumerate(lefts) if x & -x == 1 << first and x < 1 << stop - 1
        ]:
            split = max(inside, key=lefts.__getitem__)
            test, middle = tests[split], lefts[split].bit_length()
            is_over = row[trees.test_features[test]] > trees.test_thresholds[test]
            first, stop = (middle, stop) if is_over else (first, middle)
        return values[first]

    forest = list(zip(trees.split_tests, trees.split_leaves, trees.leaf_values, strict=True))
    computed = Forest(trees).log_odds(dict(zip(trees.features, rows.T, strict=True)))
    for number in (0, 1, 255, 256, 299):
        walked = sum(walk(rows[number], *tree) for tree in forest)
        assert computed[number] == pytest.approx(walked, abs=1e-3)


def test_a_model_of_another_format_or_a_damaged_one_is_refused(monkeypatch):
    whole = encode(Knowledge([PEOPLE]))
    assert decode_model(whole, Knowledge).ontologies[0].concepts == PEOPLE.concepts
    with pytest.raises(ValueError, match="not a model file"):
        decode_model(whole[:-20], Knowledge)
    monkeypatch.setattr("pageglean.attributes.model_files.FORMAT_VERSION", 2)
    with pytest.raises(ValueError, match="format 1, not 2"):
        decode_model(whole, Knowledge)


def test_the_shipped_models_are_under_five_megabytes():
    assert 0 < sum(file.stat().st_size for file in MODELS.iterdir()) < 5_000_000
