"""For each fact that people decide on, the one value that a page gives for its subject."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from pageglean.attributes.deciding.claims import BARE, LABELLED, MARKED_UP, Claim, choose, read_as
from pageglean.attributes.deciding.mentions import (
    date_after_publisher,
    date_beside_headline,
    find_mentions,
)
from pageglean.attributes.deciding.rating import settle_rating
from pageglean.attributes.deciding.summaries import claims_in_summary
from pageglean.attributes.deciding.surroundings import Surroundings
from pageglean.attributes.markup import Markup
from pageglean.attributes.readings import Reading
from pageglean.comparison.kinds import SETTLED, facts_labelled, facts_of_kind
from pageglean.comparison.labels import read_label

# Two of these near the headline show a page's kind, where the markup is silent.
_TELLING = {
    "real-estate": ("Bedrooms", "Bathrooms", "Floor area", "Walk to station", "Year built"),
    "recipe": ("Servings", "Total time", "Prep time", "Cook time"),
    "book": ("Pages", "Release date", "ISBN", "Author", "Publisher"),
    "movie": ("Running time", "Release date", "Director", "Cast"),
}
_LIKE = {"tv": "movie", "album": "software", "hotel": "real-estate"}
_NEAR_HEADLINE = (25, 45, 4000)
_WHOLE_PAGE = (60, 2000, 60_000)
# A list of houses gives this many different values, or more.
_MANY_VALUES = 3
_LIKELY = 0.4


def kind_by_facts(around: Surroundings, readings: Sequence[Reading]) -> str:
    """A page that gives bedrooms and bathrooms is about a home, whatever else it says."""
    facts = {fact for telling in _TELLING.values() for fact in telling if fact in SETTLED}
    claims = [
        *_labelled(around, readings, ""),
        *find_mentions(around, around.reach(*_NEAR_HEADLINE), "real-estate", facts),
        *claims_in_summary(around, "real-estate"),
    ]
    values: dict[str, set[float]] = defaultdict(set)
    # A description may go on about other flats in the building, and a label settles which is meant.
    has_label = {claim.fact for claim in claims if claim.reading}
    for claim in claims:
        if claim.weight > MARKED_UP / 2 and (claim.reading or claim.fact not in has_label):
            values[claim.fact].add(claim.quantity.bounds()[0])
    labels = {read_label(around.shown(*around.extent(*r.label))).name for r in readings}
    for kind, telling in _TELLING.items():
        counted = [fact for fact in telling if 0 < len(values[fact]) < _MANY_VALUES]
        named = [
            fact for fact in telling if fact not in SETTLED and read_label(fact).name in labels
        ]
        # A release date and a publisher alone would be a game's too.
        is_particular = not {*counted, *named} <= {"Release date", "Publisher", "Year built"}
        if len(counted + named) >= 2 and is_particular and len(values[telling[0]]) < _MANY_VALUES:
            return kind
    return ""


def settle(
    around: Surroundings, readings: Sequence[Reading], markup: Markup, kind: str, is_a_thing: bool
) -> Iterator[Claim]:
    """All but the price, which has a ranker of its own. Other pages give only what is labelled."""
    kind = _LIKE.get(kind, kind)
    facts = [fact for fact in facts_of_kind(kind) if fact in SETTLED and "rice" not in fact]
    claims: dict[str, list[Claim]] = defaultdict(list)
    labelled = list(_labelled(around, readings, kind))
    for claim in (
        *labelled,
        *_mentioned(around, readings, labelled, kind, facts if is_a_thing else []),
    ):
        claims[claim.fact].append(claim)
    taken: list[Claim] = []
    for fact in facts:
        text = markup.facts.get(fact, "")
        own = [c for c in claims[fact] if not any(_overlap(c, other) for other in taken)]
        if fact == "Rating":
            chosen = settle_rating(around, own, text)
        else:
            quantity = read_as(fact, text)
            chosen = choose([*own, *([Claim(fact, text, quantity, MARKED_UP)] if quantity else [])])
        if fact == "Number of ratings" and not any(claim.fact == "Rating" for claim in taken):
            continue
        if chosen:
            taken.append(chosen)
            yield chosen
    yield from _sum_of_times({claim.fact: claim for claim in taken})


def _mentioned(
    around: Surroundings,
    readings: Sequence[Reading],
    labelled: Sequence[Claim],
    kind: str,
    facts: Sequence[str],
) -> Iterator[Claim]:
    yield from find_mentions(around, around.reach(6, 20, 1500), kind, ["Number of ratings"])
    counted = [fact for fact in facts if fact not in ("Rating", "Number of ratings")]
    if not counted:
        return
    extents = [(around.extent(*reading.value), reading) for reading in readings]
    for claim in find_mentions(around, around.reach(*_WHOLE_PAGE), kind, counted):
        at = claim.value[0] if claim.value else 0
        holder = next((reading for (start, end), reading in extents if start <= at < end), None)
        if holder is None or _counts_within(around, claim, holder, labelled):
            yield claim
    yield from claims_in_summary(around, kind)
    if kind == "movie":
        yield from date_beside_headline(around)
    for value, reading in extents if kind == "book" else ():
        if read_label(around.shown(*around.extent(*reading.label))).name == "publisher":
            yield from date_after_publisher(around, value)


def _counts_within(
    around: Surroundings, claim: Claim, holder: Reading, labelled: Sequence[Claim]
) -> bool:
    """`2 beds` counts under any label, but under `Plot` an area is another fact."""
    if holder.subject or any(c.reading is holder and c.fact == claim.fact for c in labelled):
        return False
    is_named = claim.label or claim.quantity.unit.kind == "count"
    return bool(is_named) or not _is_a_label(around, holder)


def _is_a_label(around: Surroundings, reading: Reading) -> bool:
    """Not `Detached` or `sq ft`, which the finder may take for the label of an area before it."""
    is_likely = reading.label < reading.value and reading.confidence >= _LIKELY
    return is_likely or any(facts_labelled(around.shown(*around.extent(*reading.label)), ""))


def _labelled(around: Surroundings, readings: Sequence[Reading], kind: str) -> Iterator[Claim]:
    for reading in readings:
        label, value = around.extent(*reading.label), around.extent(*reading.value)
        attribute = around.shown(*label)
        meant = facts_labelled(attribute, kind) or _weight_of_subject(around, attribute)
        for fact, sureness in meant if not reading.subject else ():
            text = around.shown(*value)
            is_vague = fact == "Rating" and text.strip("() ").isdigit() and "rat" not in attribute
            if not is_vague and (quantity := read_as(fact, text, attribute)):
                weight = LABELLED * sureness * around.trust(reading.label[0])
                yield Claim(fact, text, quantity, weight, value, label, reading)


def _weight_of_subject(around: Surroundings, attribute: str) -> Sequence[tuple[str, float]]:
    """`Robot weight` is the weight where the headline says `Robot`, and `Battery weight` is not."""
    modifier, _, head = attribute.lower().partition(" ")
    if head != "weight" or len(modifier) < 3:
        return ()
    headline = around.shown(*around.line_around(around.headline)).lower()
    return [("Weight", BARE)] if modifier in headline.split() else ()


def _overlap(one: Claim, other: Claim) -> bool:
    ours, theirs = one.value, other.value
    return bool(ours and theirs and ours[0] < theirs[1] and theirs[0] < ours[1])


def _sum_of_times(settled: dict[str, Claim]) -> Iterator[Claim]:
    """Stands in for a missing total, under a name that says what it is."""
    parts = [settled[fact].quantity for fact in ("Prep time", "Cook time") if fact in settled]
    if "Total time" not in settled and len(parts) == 2 and not any(p.is_range for p in parts):
        text = f"{sum(part.bounds()[0] for part in parts) / 60:g} min"
        if quantity := read_as("Total time", text):
            yield Claim("Prep + cook time", text, quantity, MARKED_UP)
