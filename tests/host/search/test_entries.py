"""Forgetting's part in the index, of this format and of format 1."""

import random
import string

import pytest

from pageglean.page.text import plain_text
from pageglean.search import contents
from pageglean_host.history import searching
from pageglean_host.history.forgetting import forget_pages
from pageglean_host.search import earlier_index, entries
from pageglean_host.store import pages
from pageglean_host.store.database import transaction
from support.stores import assert_sound

PAGES = 150


def own_words(number):
    """So many that some begin a leaf of the index, whose separator then holds their letters."""
    letters = random.Random(number)
    return ["".join(letters.choices(string.ascii_lowercase, k=9)) + "q" for _ in range(40)]


def fill(shelf):
    return shelf.fill(
        *(f"Page {n} | A lamp, 東京の灯。{' '.join(own_words(n))}" for n in range(PAGES))
    )


def as_format_1(db):
    """Put every page into the earlier index alone, as an upgrade leaves it."""
    page_ids = [page_id for (page_id,) in db.execute("SELECT id FROM pages")]
    with transaction(db):
        entries.unindex_pages(db, page_ids)
        for page_id in page_ids:
            snapshot = pages.load_snapshot(db, page_id)
            texts = map(earlier_index._indexed, (snapshot.title, plain_text(snapshot)))
            db.execute(
                "INSERT INTO search (rowid, title, body) VALUES (?, ?, ?)", (page_id, *texts)
            )
        db.execute("INSERT INTO search_waiting SELECT id FROM pages")
        db.execute("INSERT INTO search (search) VALUES ('optimize')")


def vocabulary(db):
    return {word for (word,) in db.execute("SELECT word FROM search_words")}


def test_only_the_words_that_no_other_page_has_leave_the_vocabulary(shelf, db):
    shelf.add("One | zebra 東京", "https://zoo.example/")
    before = vocabulary(db)
    page_id = shelf.add("Two | zebra zebras quaggaFoal 梅酒", "https://plains.example/herds")

    shelf.add("Two | zebra okapi", "https://plains.example/herds")
    assert vocabulary(db) - before == {"two", "okapi", "plains", "herds"}
    forget_pages(db, [page_id])

    assert vocabulary(db) == before
    assert shelf.titles("zebra") == ["One"]
    assert_sound(db)


def test_an_entry_goes_whatever_version_made_it(shelf, db, monkeypatch):
    shelf.add("Kept | lamp")
    before = vocabulary(db)
    with monkeypatch.context() as patch:
        patch.setattr(contents, "index_words", lambda text: text[::-1].split())
        page_id = shelf.add("Gone | quagga lamp")

    forget_pages(db, [page_id])

    assert vocabulary(db) == before
    db.execute("CREATE VIRTUAL TABLE temp.all_of USING fts5vocab (main, search_index, instance)")
    assert not db.execute("SELECT count(*) FROM all_of WHERE doc = ?", (page_id,)).get


def test_the_full_text_index_holds_no_letters(shelf, db):
    fill(shelf)

    separators = [term for (term,) in db.execute("SELECT term FROM search_index_idx") if term]

    assert separators
    assert all(map(bytes.isdigit, separators))


def test_pages_are_found_while_they_wait_and_as_they_are_indexed(shelf, db):
    page_ids = fill(shelf)
    as_format_1(db)
    shelf.add("Changed | A torch.", pages.get_page(db, page_ids[0]).url)

    for is_exact in (True, False):
        assert shelf.titles(f"lamps {own_words(5)[0]} 東京", is_exact=is_exact)[0] == "Page 5"
        assert shelf.titles(own_words(0)[0], is_exact=is_exact) == []
        assert shelf.titles("torch", is_exact=is_exact) == ["Changed"]
        assert len(shelf.titles('"a lamp"', limit=200, is_exact=is_exact)) == PAGES - 1
    assert shelf.find("lamp").waiting == PAGES - 1


def test_waiting_pages_are_forgotten_in_place_with_their_separators(shelf, db):
    page_ids = fill(shelf)
    as_format_1(db)
    gone = range(0, PAGES, 4)
    kept_words = [word for n in range(PAGES) if n not in gone for word in own_words(n)]

    def telling_separators():
        terms = (
            term[1:].decode(errors="replace")
            for (term,) in db.execute("SELECT term FROM search_idx")
        )
        letters = [term for term in terms if term.isascii() and term.isalpha()]
        return [each for each in letters if not any(word.startswith(each) for word in kept_words)]

    assert telling_separators()
    for number in gone:
        forget_pages(db, [page_ids[number]])

    assert earlier_index.is_in_use(db)
    assert telling_separators() == []
    assert all(len(earlier_index.pages_with(db, word)) == 1 for word in kept_words)
    assert not any(len(earlier_index.pages_with(db, word)) for n in gone for word in own_words(n))
    assert_sound(db)


@pytest.mark.parametrize("text", ["A torch.", f"A lump, 東京の灯。{' '.join(own_words(0))}"])
def test_the_earlier_index_goes_whole_if_it_has_other_text_for_a_page(shelf, db, text, monkeypatch):
    monkeypatch.setattr(searching, "_CATCHING_UP_SECONDS", 600)
    page_ids = fill(shelf)
    as_format_1(db)
    shelf.add(f"Page 0 | {text}", pages.get_page(db, page_ids[0]).url)

    forget_pages(db, page_ids[:1])

    assert db.execute("SELECT sum(length(block)) FROM search_data").get < 50
    assert shelf.titles(own_words(1)[0]) == ["Page 1"]
