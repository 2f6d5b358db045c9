"""Carry out an import's steps in order: many pages to a transaction, read on every core."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain, islice

from apsw import Connection

from pageglean_host.files.steps import Job, Outcome, Reading, Step, failure
from pageglean_host.history.derived import PageContent
from pageglean_host.store.database import path_of, transaction

# A page learns from those stored before its batch, so a batch is small beside what is stored.
_MOST_IN_BATCH, _STORED_FOR_ONE_MORE = 16, 4
_MOST_BYTES_IN_BATCH = 4_000_000
# Each worker loads the models again, which a short import would not repay.
STEPS_BEFORE_WORKERS = 200

_Batch = list[Step]


def one_at_a_time(db: Connection, steps: Iterable[Step]) -> Iterator[Outcome]:
    """For a process that has other things to answer."""
    for step in steps:
        yield from _finish(db, [step], [None])


def at_full_speed(db: Connection, steps: Iterable[Step]) -> Iterator[Outcome]:
    """No transaction is open while an outcome is handed over."""
    steps = iter(steps)
    for batch in _batches(islice(steps, STEPS_BEFORE_WORKERS), 0):
        yield from _finish(db, batch, [None] * len(batch))
    if first := next(steps, None):
        yield from _with_workers(db, _batches(chain([first], steps), STEPS_BEFORE_WORKERS))


def _with_workers(db: Connection, batches: Iterable[_Batch]) -> Iterator[Outcome]:
    from pageglean_host.files.workers import Workers

    with closing(Workers(path_of(db))) as workers:
        waiting: deque[_Batch] = deque()
        for batch in batches:
            workers.begin([step.read if isinstance(step, Job) else None for step in batch])
            waiting.append(batch)
            if len(waiting) > workers.count:
                yield from _finish(db, waiting.popleft(), workers.oldest())
        for batch in waiting:
            yield from _finish(db, batch, workers.oldest())


def _batches(steps: Iterable[Step], done: int) -> Iterator[_Batch]:
    batch: _Batch = []
    size = 0
    for step in steps:
        batch.append(step)
        # Any other job is a transaction's worth by itself.
        size += (step.size if step.read else _MOST_BYTES_IN_BATCH) if isinstance(step, Job) else 0
        if (
            len(batch) > min(done // _STORED_FOR_ONE_MORE, _MOST_IN_BATCH - 1)
            or size >= _MOST_BYTES_IN_BATCH
        ):
            yield batch
            done, batch, size = done + len(batch), [], 0
    if batch:
        yield batch


def _finish(db: Connection, batch: _Batch, contents: list[PageContent | None]) -> list[Outcome]:
    """Reads what no worker has, which also shows why a worker could not."""
    ready = []
    for step, content in zip(batch, contents, strict=True):
        try:
            read: Reading | None = step.read if isinstance(step, Job) else None
            ready.append((step, content or (read(db) if read else None)))
        except Exception as error:
            ready.append((failure(step.source, error), None))
    return _store(db, ready)


def _store(db: Connection, ready: list[tuple[Step, PageContent | None]]) -> list[Outcome]:
    if not any(isinstance(step, Job) for step, _ in ready):
        return [step for step, _ in ready if isinstance(step, Outcome)]
    try:
        with transaction(db):
            outcomes: list[Outcome] = []
            for step, content in ready:
                outcomes += step.store(content) if isinstance(step, Job) else [step]
            return outcomes
    except Exception as error:
        outcome = failure(ready[0][0].source, error)
    # One bad page must not take the others with it.
    return [outcome] if len(ready) == 1 else [own for one in ready for own in _store(db, [one])]
