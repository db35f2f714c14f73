"""One thread that commits, in one transaction, all the work that arrived during its last commit.

A sync to disk costs the same for one move as for fifty, and on SQLite a single writer also spares
every other thread the wait for the write lock.
"""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial, wraps
from queue import SimpleQueue
from typing import Any, NamedTuple, ParamSpec, TypeVar

from django.db import OperationalError, connection, transaction

from games.refusals import Refusal

MAX_BATCH = 200
DEADLOCK = "40P01"  # PostgreSQL's code.
DEADLOCK_TRIES = 10
P = ParamSpec("P")
T = TypeVar("T")


class Job(NamedTuple):
    work: Callable[[], Any]
    answer: Future[Any]
    code: str


_jobs: SimpleQueue[Job] = SimpleQueue()
_thread: threading.Thread | None = None


def start() -> None:
    global _thread
    _thread = threading.Thread(target=_serve, name="yacht-writer", daemon=True)
    _thread.start()


def submit(work: Callable[[], T], code: str = "") -> Future[T]:
    """Answers once the work is on disk. `work` may run twice, and must not write before it
    raises Refusal. `code` names the game that it changes."""
    job = Job(work, Future(), code)
    # A move that was sent counts, even when its sender stops waiting.
    job.answer.set_running_or_notify_cancel()
    if _thread is None:
        commit_together([job])
    else:
        _jobs.put(job)
    return job.answer


def writes(service: Callable[P, T]) -> Callable[P, T]:
    """Makes a service all or nothing, and runs it with the next commit."""
    whole = transaction.atomic(service)

    @wraps(service)
    def run(*args: P.args, **kwargs: P.kwargs) -> T:
        if _thread is None or connection.in_atomic_block:
            return whole(*args, **kwargs)
        return submit(partial(whole, *args, **kwargs)).result()

    return run


def after_commit(hook: Callable[..., object], *args: object) -> None:
    """A hook that fails is logged, and keeps neither the answer nor other hooks back."""
    transaction.on_commit(lambda: hook(*args), robust=True)


def _serve() -> None:
    while True:
        batch = [_jobs.get()]
        while len(batch) < MAX_BATCH and not _jobs.empty():
            batch.append(_jobs.get())
        commit_together(batch)


def commit_together(batch: list[Job]) -> None:
    # Locking games in one order makes deadlocks between processes rare; the retry settles the rest.
    batch.sort(key=lambda job: job.code)
    if _attempt(batch) is None:
        return
    outage = None
    for job in batch:  # One at a time, so that a bad job fails alone.
        failure = outage or _attempt_alone(job)
        if isinstance(failure, NoTransaction):
            outage = failure
        if failure:
            job.answer.set_exception(failure)


class NoTransaction(OperationalError):
    """The database cannot be reached, so trying the rest of a batch would only waste time."""


def _attempt_alone(job: Job) -> Exception | None:
    """Even one job can lose a deadlock to another process's batch, through no fault of its own."""
    for _ in range(DEADLOCK_TRIES):
        failure = _attempt([job])
        if not (failure and getattr(failure.__cause__, "sqlstate", None) == DEADLOCK):
            break
    return failure


def _attempt(batch: list[Job]) -> Exception | None:
    """Commits and answers the batch, or does neither and gives the reason."""
    began = False
    try:
        with transaction.atomic():
            began = True
            answers = [_run(job) for job in batch]
    except Exception as error:
        # A good connection is kept: those waiting for this thread may hold the rest of the pool.
        if not (connection.in_atomic_block or connection.is_usable()):
            connection.close()
        return error if began else NoTransaction(error)
    for answer in answers:
        answer()
    return None


def _run(job: Job) -> Callable[[], None]:
    try:
        return partial(job.answer.set_result, job.work())
    except Refusal as refusal:
        if connection.needs_rollback:
            raise
        return partial(job.answer.set_exception, refusal)
