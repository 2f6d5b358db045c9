"""Put the sample history into a store."""

from apsw import Connection

from pageglean.page.html_reader import read_html
from pageglean_host.history.recording import record_page
from pageglean_host.history.rereading import bring_topics_up_to_date
from pageglean_host.store.addresses import site_of
from pageglean_host.store.database import transaction
from pageglean_host.store.rules import set_site_rule
from pageglean_host.store.visits import Visit
from pageglean_host.system.clock import now
from pageglean_host.trial.samples import sample_html, sample_url, sample_visits

PROFILE = "samples"
_MINUTE = 60_000


def record_samples(db: Connection, port: int) -> None:
    started = now()
    with transaction(db):
        for sample in sample_visits():
            url = sample_url(sample.page, port)
            referrer = sample_url(sample.came_from, port) if sample.came_from else ""
            visit = Visit(url, started - sample.minutes_ago * _MINUTE, PROFILE, referrer)
            record_page(db, visit, read_html(sample_html(sample.page, port)))
            # Local addresses are otherwise not recorded.
            set_site_rule(db, site_of(url), "allow")
    bring_topics_up_to_date(db)
