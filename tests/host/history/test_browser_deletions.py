import pytest

from pageglean_host.system.clock import DAY, now
from support.host_process import HostProcess

URL, OTHER = "https://news.example/a", "https://news.example/b"


@pytest.fixture
def host():
    with HostProcess() as process:
        yield process


def visit(host, url, days_ago, profile="chromium"):
    time = now() - days_ago * DAY
    host.record(url, "<p>Words", visited_at=time, profile=profile, in_browser_history=True)
    return time


def visit_times(host):
    return [each["visited_at"] for each in host.ask("timeline")]


def test_the_browsers_expiry_does_not_erase_the_archive(host):
    old = visit(host, URL, 91)
    recent = visit(host, f"{URL}?utm_source=x", 1)

    host.ask("browser_deleted", profile="chromium", urls=[URL], times=[old])

    assert visit_times(host) == [recent, old]
    assert host.ask("browser_visits", profile="chromium") == [[recent, f"{URL}?utm_source=x"]]


@pytest.mark.parametrize(
    ("expired", "in_use"), [("?token=a", ""), ("", "?token=a"), ("?token=a", "?token=b")]
)
def test_addresses_that_differ_in_a_secret_expire_apart(host, expired, in_use):
    old = visit(host, URL + expired, 91)
    recent = visit(host, URL + in_use, 1)

    host.ask("browser_deleted", profile="chromium", urls=[URL + expired])
    assert visit_times(host) == [recent, old]

    host.ask("browser_deleted", profile="chromium", urls=[URL + in_use])
    assert visit_times(host) == [old]


def test_a_tab_that_is_restored_every_day_outlives_its_expiry(host):
    visit(host, URL, 91)
    host.record(URL, "<p>Words", visited_at=now(), profile="chromium")

    host.ask("browser_deleted", profile="chromium", urls=[URL])

    assert len(visit_times(host)) == 2


def test_deleting_an_address_in_use_takes_its_old_visits_too(host):
    visit(host, URL, 200)
    visit(host, URL, 1)

    assert host.ask("browser_deleted", profile="chromium", urls=[URL])["forgotten"] == 1


def test_only_that_profiles_visits_go_and_a_page_only_with_its_last(host):
    visit(host, URL, 1)
    visit(host, OTHER, 200)
    theirs = visit(host, URL, 2, "firefox")

    assert host.ask("browser_deleted", profile="chromium", all_until=now())["forgotten"] == 1

    assert visit_times(host) == [theirs]
    assert host.ask("page", url=URL)["page"]["last_seen"] == theirs


def test_a_late_report_of_clearing_spares_what_came_after(host):
    visit(host, URL, 3)
    later = visit(host, OTHER, 1)

    host.ask("browser_deleted", profile="chromium", all_until=now() - 2 * DAY)

    assert visit_times(host) == [later]
