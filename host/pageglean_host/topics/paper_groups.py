"""Group the latest pages by Rahman, Chapa and Kabir's method as published. Nothing is stored."""

from collections.abc import Iterator

from apsw import Connection

from pageglean.topics.fields import as_field_scores
from pageglean.topics.keywords import subject_of
from pageglean.topics.labels import choose_label
from pageglean.topics.rahman_method import published_groups, published_keywords
from pageglean.topics.reading import ReadPage
from pageglean.topics.weights import unweighed, weighed_together
from pageglean_host.store.pages import get_page, load_snapshot
from pageglean_host.topics.listing import TopicPage

# As many as the paper had. The method is quadratic.
MOST_PAGES = 500


def published_topics(db: Connection) -> Iterator[tuple[str, list[TopicPage]]]:
    """Each cluster's label, and its pages, strongest first."""
    query = "SELECT id FROM pages ORDER BY last_seen DESC, key LIMIT ?"
    pages = [get_page(db, page_id) for (page_id,) in list(db.execute(query, (MOST_PAGES,)))]
    keywords, read = [], []
    for page in pages:
        snapshot = load_snapshot(db, page.id)
        keywords.append(published_keywords(snapshot))
        subject = subject_of(snapshot, page.site)
        read.append(ReadPage(subject, *unweighed(keywords[-1]), as_field_scores([None])))
    vectors = list(weighed_together([own.vector for own in read]))
    taken: set[str] = set()
    for members in published_groups(keywords):
        label = choose_label([read[row]._replace(vector=vectors[row]) for row in members], taken)
        taken.add(label.casefold())
        ranked = [(pages[row], members[row]) for row in sorted(members, key=lambda r: -members[r])]
        yield label, [TopicPage(p.id, p.url, p.title, p.site, p.last_seen, m) for p, m in ranked]
