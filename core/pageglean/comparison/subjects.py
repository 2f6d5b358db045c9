"""Whether a page compares several things, or describes one thing that has parts or neighbours."""

import re
from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from pageglean.comparison.facts import Fact, P, plain_value

_WORD = re.compile(r"[^\W\d_]{3,}|[぀-鿿]{2}")
_LEAST_SHARE = 0.5


def facts_by_subject(facts: Sequence[Fact[P]]) -> dict[str, list[Fact[P]]]:
    """One entry for each column. A page about one thing has only the empty subject."""
    groups: dict[str, list[Fact[P]]] = defaultdict(list)
    for fact in facts:
        groups[fact.pair.subject].append(fact)
    general = groups.pop("", [])
    if len(groups) < 2:
        return {"": list(facts)}
    if _is_about_one_thing(general, groups):
        return {"": general + _of_parts(general, groups)}
    # What is said of the whole page holds for each model, unless that model has its own.
    shared = [fact for fact in general if fact.pair.origin in ("page", "user")]
    return {subject: own + _not_among(shared, own) for subject, own in groups.items()}


def _is_about_one_thing(general: list[Fact[P]], groups: dict[str, list[Fact[P]]]) -> bool:
    """Its table of sizes, its reviewers and the schools nearby are then no subjects."""
    name = _name_in(general)
    words = set(_WORD.findall(name.casefold()))
    theirs = [fact for own in groups.values() for fact in own]
    are_its_models = all(words & set(_WORD.findall(subject.casefold())) for subject in groups)
    if are_its_models and not any(_is_named(subject, name) for subject in groups):
        return False
    if any(fact.is_settled for fact in general):
        return True
    labelled = sum(fact.pair.origin == "page" for fact in general)
    return len({fact.name for fact in theirs}) < _LEAST_SHARE * labelled


def _of_parts(general: list[Fact[P]], groups: dict[str, list[Fact[P]]]) -> list[Fact[P]]:
    """The column of a table that has the page's own name is its own. The others get own rows."""
    name, facts = _name_in(general), []
    for subject, own in groups.items():
        if _is_named(subject, name):
            facts += _not_among(own, general)
        else:
            facts += [
                replace(f, name=f"{f.name} of {subject}", part=subject)
                for f in own
                if f.name != "name"
            ]
    return facts


def _name_in(facts: list[Fact[P]]) -> str:
    return next((fact.pair.value for fact in facts if fact.name in ("name", "productname")), "")


def _is_named(subject: str, name: str) -> bool:
    return bool(name) and plain_value(subject).removeprefix("thisitem") == plain_value(name)


def _not_among(facts: list[Fact[P]], others: list[Fact[P]]) -> list[Fact[P]]:
    names = {fact.name for fact in others}
    return [fact for fact in facts if fact.name not in names or fact.pair.origin == "user"]
