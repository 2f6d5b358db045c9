"""Group records into classes of thing by the attributes that they share."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

Vector = dict[str, float]

# The cosine at which a record joins a class, and at which two classes are one.
_JOINS = 0.3
_MERGES = 0.45
_ROUNDS = 3
# A centre keeps its characteristic attributes only, which also bounds the work for each record.
_CENTRE_SIZE = 40


def cluster(records: Sequence[frozenset[str]]) -> list[list[int]]:
    """The members of each class, largest class first. A record is the keys of its attributes.

    This is k-means on TF-IDF vectors, where a record unlike every class founds a new one.
    """
    frequency = Counter(key for record in records for key in record)
    weights = {key: math.log(1 + len(records) / n) for key, n in frequency.items() if n > 1}
    vectors = [unit({key: weights[key] for key in sorted(r) if key in weights}) for r in records]
    classes: list[list[int]] = []
    for _ in range(_ROUNDS):
        classes = _assign(vectors, [_centre(vectors, members) for members in classes], _JOINS)
        groups = _assign([_centre(vectors, members) for members in classes], [], _MERGES)
        classes = [[i for number in group for i in classes[number]] for group in groups]
    return sorted(classes, key=len, reverse=True)


def unit(vector: Vector) -> Vector:
    length = math.hypot(*vector.values())
    return {key: weight / length for key, weight in vector.items()} if length else {}


def _centre(vectors: Sequence[Vector], members: Sequence[int]) -> Vector:
    total: Vector = defaultdict(float)
    for member in members:
        for key, weight in vectors[member].items():
            total[key] += weight
    return unit(dict(sorted(total.items(), key=lambda item: -item[1])[:_CENTRE_SIZE]))


def _assign(vectors: Sequence[Vector], centres: Sequence[Vector], least: float) -> list[list[int]]:
    classes: list[list[int]] = []
    centres_with: dict[str, list[tuple[int, float]]] = defaultdict(list)

    def found(centre: Vector) -> int:
        for key, weight in centre.items():
            centres_with[key].append((len(classes), weight))
        classes.append([])
        return len(classes) - 1

    for centre in centres:
        found(centre)
    for number, vector in enumerate(vectors):
        cosines: dict[int, float] = defaultdict(float)
        for key, weight in vector.items():
            for centre_number, centre_weight in centres_with[key]:
                cosines[centre_number] += weight * centre_weight
        best = max(cosines, key=cosines.__getitem__, default=None)
        if vector:
            classes[found(vector) if best is None or cosines[best] < least else best].append(number)
    return sorted((members for members in classes if members), key=len, reverse=True)
