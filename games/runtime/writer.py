"""One thread that commits, in one transaction, all the work that arrived during its last commit.

A sync to disk costs the same for one move as for fifty, and on SQLite a single writer also spares
every other thread the wait for the write lock.
"""

import asyncio
import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial, wraps
from queue import SimpleQueue
from typing import Any, NamedTuple, ParamSpec, TypeVar

from django.db import IntegrityError, OperationalError, connection, transaction

from games.refusals import Refusal

logger = logging.getLogger(__name__)

MAX_BATCH = 200
CROWDED = 10  # Jobs in the last batch.
LULL, LONGEST_WAIT = 0.003, 0.015  # Seconds.
DEADLOCK = "40P01"  # PostgreSQL's code.
DEADLOCK_TRIES = 10
P = ParamSpec("P")
T = TypeVar("T")


class Awaited:
    """An answer for the event loop. A thread's Future, with its locks, costs several times more."""

    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self.future: asyncio.Future[Any] = self.loop.create_future()

    def set_result(self, result: object) -> None:
        self.loop.call_soon_threadsafe(self._settle, self.future.set_result, result)

    def set_exception(self, error: BaseException) -> None:
        self.loop.call_soon_threadsafe(self._settle, self.future.set_exception, error)

    def _settle(self, setter: Callable[[Any], None], value: object) -> None:
        if not self.future.cancelled():
            setter(value)


class Job(NamedTuple):
    work: Callable[[], Any]
    answer: Future[Any] | Awaited
    code: str


_jobs: SimpleQueue[Job] = SimpleQueue()
_thread: threading.Thread | None = None


def start() -> None:
    global _thread
    _thread = threading.Thread(target=_serve, name="yacht-writer", daemon=True)
    _thread.start()


def submit(work: Callable[[], T], code: str = "") -> Future[T]:
    """Answers once the work is on disk. `work` may run again after a rollback, and must not
    write before it raises Refusal. `code` names the game that it changes."""
    answer: Future[T] = Future()
    # A move that was sent counts, even when its sender stops waiting.
    answer.set_running_or_notify_cancel()
    _enqueue(Job(work, answer, code))
    return answer


def submit_from_loop(work: Callable[[], T], code: str = "") -> asyncio.Future[T]:
    _enqueue(Job(work, answer := Awaited(), code))
    return answer.future


def _enqueue(job: Job) -> None:
    if _thread is None:
        commit_together([job])
    else:
        _jobs.put(job)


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
    batch: list[Job] = []
    while True:
        batch = _gather(patiently=len(batch) >= CROWDED)
        commit_together(batch)


def _gather(patiently: bool) -> list[Job]:
    """Under load it waits for a lull. Working beside the event loop, the two threads would hand
    the interpreter lock to and fro at every statement."""
    batch = [_jobs.get()]
    until = time.monotonic() + LONGEST_WAIT
    while True:
        while len(batch) < MAX_BATCH and not _jobs.empty():
            batch.append(_jobs.get())
        if not patiently or len(batch) == MAX_BATCH or time.monotonic() > until:
            return batch
        time.sleep(LULL)
        patiently = not _jobs.empty()


class NoTransaction(OperationalError):
    """The database cannot be reached, so trying the rest of a batch would only waste time."""


class Unconfirmed(OperationalError):
    """A commit got no answer. It may have happened, so its work must not be tried again."""


def commit_together(batch: list[Job]) -> None:
    # Locking games in one order makes deadlocks between processes rare; the retry settles the rest.
    batch.sort(key=lambda job: job.code)
    if (failure := _attempt(batch)) is None:
        return
    shared_failure: Exception | None = failure if isinstance(failure, Unconfirmed) else None
    for job in batch:  # One at a time, so that a bad job fails alone.
        failure = shared_failure or _attempt_alone(job)
        if isinstance(failure, NoTransaction):
            shared_failure = failure
        if failure:
            job.answer.set_exception(failure)


def _attempt_alone(job: Job) -> Exception | None:
    """Even one job can lose a deadlock to another process's batch, through no fault of its own."""
    for _ in range(DEADLOCK_TRIES):
        failure = _attempt([job])
        if not (failure and _is_deadlock(failure)):
            break
    return failure


def _attempt(batch: list[Job]) -> Exception | None:
    """Commits and answers the batch, or answers nobody and gives the reason."""
    stage = "connecting"

    def note_commit() -> None:
        nonlocal stage
        stage = "committed"

    try:
        with transaction.atomic():
            stage = "working"
            transaction.on_commit(note_commit)  # First, before any hook that may fail.
            answers = [_run(job) for job in batch]
            stage = "committing"
    except Exception as error:
        if stage != "committed":
            return _failure(error, stage)
        logger.exception("A commit hook failed")
    for answer in answers:
        answer()
    return None


def _failure(error: Exception, stage: str) -> Exception:
    # A good connection is kept: those waiting for this thread may hold the rest of the pool.
    if not (connection.in_atomic_block or connection.is_usable()):
        connection.close()
    if stage == "connecting":
        return NoTransaction(error)
    was_rolled_back = stage == "working" or isinstance(error, IntegrityError) or _is_deadlock(error)
    return error if was_rolled_back else Unconfirmed(error)


def _is_deadlock(error: Exception) -> bool:
    return getattr(error.__cause__, "sqlstate", None) == DEADLOCK


def _run(job: Job) -> Callable[[], None]:
    try:
        return partial(job.answer.set_result, job.work())
    except Refusal as refusal:
        if connection.needs_rollback:
            raise
        return partial(job.answer.set_exception, refusal)
