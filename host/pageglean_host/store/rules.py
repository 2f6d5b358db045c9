"""Which sites are recorded and highlighted."""

from typing import Literal

import msgspec
from apsw import Connection

from pageglean.page.sites import domain_of
from pageglean_host.store.addresses import site_and_parents, site_named
from pageglean_host.store.database import transaction
from pageglean_host.store.settings import get_settings

Rule = Literal["block", "allow", "trust", "no_highlights"]
Refusal = Literal["paused", "blocked", "not_allowed"]
# `trust` is `allow`, and also lets through pages that the extension takes for private.
_OPPOSITES: dict[Rule, list[Rule]] = {
    "block": ["allow", "trust"],
    "allow": ["block"],
    "trust": ["block"],
}


class SiteRule(msgspec.Struct):
    site: str
    rule: Rule


def set_site_rule(db: Connection, site: str, rule: Rule, enabled: bool = True) -> None:
    site = site_named(site)
    with transaction(db):
        for dropped in _OPPOSITES.get(rule, []) if enabled else [rule]:
            db.execute("DELETE FROM site_rules WHERE site = ? AND rule = ?", (site, dropped))
        if enabled:
            db.execute("INSERT OR IGNORE INTO site_rules VALUES (?, ?)", (site, rule))


def site_rules(db: Connection) -> list[SiteRule]:
    return [SiteRule(*row) for row in db.execute("SELECT site, rule FROM site_rules ORDER BY 1")]


def rules_covering(db: Connection, site: str) -> dict[Rule, str]:
    """Each rule that holds for `site`, with the name under which it was set.

    Only a block reaches from a public suffix, such as `github.io`, to the sites of other owners.
    """
    return {
        rule: name
        for name in site_and_parents(site)
        for (rule,) in db.execute("SELECT rule FROM site_rules WHERE site = ?", (name,))
        if rule not in ("allow", "trust") or len(name) >= len(domain_of(site))
    }


def refusal(db: Connection, site: str) -> Refusal | None:
    """Why the user's own choices keep a browser from recording `site`. A block beats an allow."""
    settings, rules = get_settings(db), rules_covering(db, site)
    if settings.paused:
        return "paused"
    if "block" in rules:
        return "blocked"
    is_allowed = "allow" in rules or "trust" in rules
    return "not_allowed" if settings.allowed_sites_only and not is_allowed else None
