"""Run the published method on the latest pages. Nothing is stored."""

from collections.abc import Iterator

from apsw import Connection

from pageglean.topics.labels import LabelledPage, choose_label
from pageglean.topics.published import published_groups, published_keywords
from pageglean.topics.weights import unweighed, weighed_together
from pageglean_host.store.pages import get_page, load_snapshot
from pageglean_host.topics.listing import TopicPage

# As many as the paper had. The method is quadratic.
MOST_PAGES = 500


def published_topics(db: Connection) -> Iterator[tuple[str, list[TopicPage]]]:
    """Each cluster's label, and its pages, strongest first."""
    query = "SELECT id FROM pages ORDER BY last_seen DESC, key LIMIT ?"
    pages = [get_page(db, page_id) for (page_id,) in db.execute(query, (MOST_PAGES,))]
    keywords = [published_keywords(load_snapshot(db, page.id)) for page in pages]
    read = [unweighed(own) for own in keywords]
    vectors = list(weighed_together([vector for vector, _ in read]))
    taken: set[str] = set()
    for members in published_groups(keywords):
        label = choose_label([LabelledPage(vectors[row], read[row][1]) for row in members], taken)
        taken.add(label.casefold())
        ranked = [(pages[row], members[row]) for row in sorted(members, key=lambda r: -members[r])]
        yield label, [TopicPage(p.id, p.url, p.title, p.site, p.last_seen, m) for p, m in ranked]
