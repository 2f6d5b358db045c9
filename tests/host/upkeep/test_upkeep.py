from pageglean_host.history.recording import record_title
from pageglean_host.history.rereading import outdated_pages
from pageglean_host.store.database import transaction
from pageglean_host.store.pages import mark_unread
from pageglean_host.store.visits import Visit
from pageglean_host.system.clock import now
from pageglean_host.topics.state import changes_since_regrouping
from pageglean_host.topics.timing import full_pass_due
from pageglean_host.upkeep import scheduler
from pageglean_host.upkeep.chores import chores_due, do_chores
from support.waiting import eventually


def add_pages(db, numbers):
    with transaction(db):
        for number in numbers:
            record_title(db, Visit(f"https://site{number}.example/", now()), f"Owls {number}")


def test_a_large_history_is_regrouped_only_once_enough_of_it_has_changed(db):
    add_pages(db, range(200))
    do_chores(db)
    add_pages(db, [200])
    assert not chores_due(db)

    mark_unread(db, [1])
    do_chores(db)
    assert outdated_pages(db) == []
    assert changes_since_regrouping(db) > 0

    add_pages(db, range(201, 210))
    do_chores(db)
    assert changes_since_regrouping(db) == 0


def test_a_full_pass_is_made_once_nothing_has_happened_for_a_while(db, monkeypatch):
    add_pages(db, range(20))
    do_chores(db)
    db.execute("UPDATE topic_state SET changes_in_full_pass = 0")
    assert full_pass_due(db)
    assert not chores_due(db)
    monkeypatch.setattr(scheduler, "_IDLE_SECONDS", 0.1)

    upkeep = scheduler.Scheduler()
    upkeep.hurry()
    try:
        eventually(lambda: not full_pass_due(db))
    finally:
        upkeep.stop()
