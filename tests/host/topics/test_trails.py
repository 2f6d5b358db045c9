from urllib.parse import quote_plus

from pageglean_host.history.forgetting import forget_pages
from pageglean_host.history.rereading import bring_topics_up_to_date
from pageglean_host.topics.listing import topics_of_page
from pageglean_host.topics.trails import topic_trail
from support.subjects import HOUR, START, about, address, page, visit

DAY, MINUTE = 24 * HOUR, 60_000


def search(db, text, at):
    url = f"https://find.example/?q={quote_plus(text)}"
    return url, visit(db, url, page(f"{text} - Search"), at)


def test_a_trail_has_the_days_the_searches_and_the_last_page(db):
    def comet(number, at, referrer=""):
        return visit(db, address("comet", number), about("comet", number), at, referrer)

    linked, forgotten = search(db, "bright thing in the west", START - HOUR)
    first = comet(0, START, linked)
    comet(1, START + MINUTE)
    search(db, "rye bread", START + 3 * DAY - 2 * MINUTE)
    search(db, "comet tail", START + 3 * DAY - MINUTE)
    later = comet(2, START + 3 * DAY)
    search(db, "comet dust", START + 4 * DAY)
    comet(1, START + 7 * DAY)
    bring_topics_up_to_date(db)
    [topic] = topics_of_page(db, first)

    trail = topic_trail(db, topic.id)

    assert [(day.pages, [own.text for own in day.searches]) for day in trail.days] == [
        (2, ["bright thing in the west"]),
        (1, ["comet tail"]),
        (1, []),
    ]
    assert [day.first_page.id for day in trail.days[:2]] == [first, later]
    assert trail.left_off.url == address("comet", 1)

    forget_pages(db, [forgotten])

    assert topic_trail(db, topic.id).days[0].searches == []


def test_a_topic_that_is_gone_has_no_trail(db):
    trail = topic_trail(db, 99)

    assert (trail.days, trail.left_off) == ([], None)
