"""Small histories whose true topics and themes are known."""

import random

from pageglean.page.html_reader import read_html
from pageglean_host.history.recording import record_page
from pageglean_host.store.database import transaction
from pageglean_host.store.visits import Visit
from pageglean_host.topics.listing import list_topics, topic_pages

START = 1_700_000_000_000
HOUR = 3_600_000
THEMES = {
    "kitchen recipe oven butter salt dinner bowl spoon flavour cook": (
        "bread flour dough yeast crust loaf rye crumb",
        "curry cumin turmeric ginger lentil coriander chili rice",
        "espresso grinder bean crema roast barista cup filter",
        "sushi tuna seaweed wasabi salmon vinegar mackerel roll",
        "chocolate cocoa truffle ganache caramel praline mousse cream",
    ),
    "sky night star observatory light astronomer horizon gravity universe space": (
        "telescope mirror eyepiece tripod aperture lens focus magnification",
        "comet tail nucleus perihelion ice dust coma meteor",
        "eclipse shadow corona totality moon sun umbra path",
        "rocket booster launch payload fuel nozzle thrust pad",
        "galaxy spiral quasar halo cluster redshift bulge disk",
    ),
    "match team player coach season league trophy stadium fan score": (
        "tennis racket volley baseline deuce lob court net",
        "cricket wicket bowler batsman innings pitch bail crease",
        "golf putter fairway bunker caddie birdie tee hole",
        "rugby scrum lineout tackle flanker prop ruck hooker",
        "hockey puck rink skate goalie stick helmet penalty",
    ),
}
WORDS = {
    words.split()[0]: (words.split(), theme.split())
    for theme, subjects in THEMES.items()
    for words in subjects
}
SUBJECTS = list(WORDS)


def page(title, *paragraphs):
    return f"<title>{title}</title>" + "".join(f"<p>{text}</p>" for text in paragraphs)


def prose(words):
    return " ".join(f"It is the {word}." for word in words)


def about(subject, number, also=None):
    """A page with some of the subject's words, some of its theme's, and two of its own."""
    chooser = random.Random(f"{subject} {number}")
    words = [f"{subject[:3]}{number}{letter}" for letter in "xy"]
    for name in filter(None, (subject, also)):
        own, theme = WORDS[name]
        words += [name] * 3 + chooser.sample(own[1:], 5) * 2 + chooser.sample(theme, 8)
    return page(" and ".join(filter(None, (subject, also))), prose(words))


def address(subject, number):
    return f"https://site{number}.example/{subject}"


def visit(db, url, html, at=START, referrer="", profile=""):
    return record_page(db, Visit(url, at, profile, referrer), read_html(html)).page_id


def read_about(db, subjects, numbers=range(6)):
    """The ids of the new pages, by subject."""
    with transaction(db):
        return {
            subject: {visit(db, address(subject, n), about(subject, n)) for n in numbers}
            for subject in subjects
        }


def all_groups(db, hidden=True):
    top = list_topics(db, None, 0, 1000, hidden)
    return top + [topic for theme in top for topic in list_topics(db, theme.id, 0, 1000, hidden)]


def pages_of(db, topic):
    return {member.id for member in topic_pages(db, topic.id, 0, 10_000)}
