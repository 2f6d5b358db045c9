"""Semi-Markov decoding: choose pairs that do not overlap, and say how sure each is."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple


class Segment(NamedTuple):
    """One reading of a label. It takes up the blocks from `first` up to `stop`."""

    first: int
    stop: int
    label: int
    score: float
    """Its log-odds against leaving those blocks alone."""
    reading: int = 0
    """For the caller, to tell apart segments that take up the same blocks."""


def decode(segments: Sequence[Segment]) -> list[tuple[Segment, float]]:
    """The best reading of each label that can stand, with the label's probability, in page order.

    Forward-backward gives each segment's probability. Viterbi over those probabilities then picks
    the set with the most expected right pairs, so a label is not lost for having two readings.
    """
    chances = segment_chances(segments)
    of_label: dict[int, float] = defaultdict(float)
    for segment, chance in zip(segments, chances, strict=True):
        of_label[segment.label] += chance
    chosen = best_set(
        [Segment(*s[:3], c, s.reading) for s, c in zip(segments, chances, strict=True)]
    )
    return [(segment, min(of_label[segment.label], 1)) for segment in chosen]


def segment_chances(segments: Sequence[Segment]) -> list[float]:
    forward, total = _log_totals(segments)
    backward, _ = _log_totals([Segment(-s.stop, -s.first, s.label, s.score) for s in segments])
    return [math.exp(forward[s.first] + s.score + backward[-s.stop] - total) for s in segments]


def best_set(segments: Sequence[Segment]) -> list[Segment]:
    best: dict[int, tuple[float, Segment | None]] = {}
    so_far: tuple[float, Segment | None] = (0, None)
    for edge, ending in _by_stop(segments):
        for segment in ending:
            if (score := best[segment.first][0] + segment.score) > so_far[0]:
                so_far = (score, segment)
        best[edge] = so_far
    chosen, last = [], so_far[1]
    while last is not None:
        chosen.append(last)
        last = best[last.first][1]
    return chosen[::-1]


def _log_totals(segments: Sequence[Segment]) -> tuple[dict[int, float], float]:
    """For each edge, the log of the summed weights of all sets of segments that end by it."""
    totals: dict[int, float] = {}
    total = 0.0
    for edge, ending in _by_stop(segments):
        for segment in ending:
            score = totals[segment.first] + segment.score
            total = max(total, score) + math.log1p(math.exp(-abs(total - score)))
        totals[edge] = total
    return totals, total


def _by_stop(segments: Sequence[Segment]) -> list[tuple[int, list[Segment]]]:
    ending: dict[int, list[Segment]] = {}
    for segment in segments:
        ending.setdefault(segment.first, [])
        ending.setdefault(segment.stop, []).append(segment)
    return sorted(ending.items())
