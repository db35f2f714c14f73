"""`serve --workers`: one supervisor, and server processes that each listen on the same port."""

import logging
import os
import select
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils.autoreload import get_child_arguments
from prometheus_client import multiprocess

from games.runtime import metrics

logger = logging.getLogger(__name__)

MAX_WORKERS = 64
FIRST_PAUSE, LONGEST_PAUSE = 0.5, 30.0  # Seconds before a restart; it doubles while they fail.
STOP_SECONDS = 10
READY = b"!"


def require_means(count: int) -> None:
    if not 1 <= count <= MAX_WORKERS:
        raise CommandError(f"--workers must be from 1 to {MAX_WORKERS}.")
    means = {
        "DATABASE_URL (PostgreSQL)": connection.vendor == "postgresql",
        "REDIS_URL (Redis)": settings.REDIS_URL,
        "Linux": sys.platform == "linux",  # Elsewhere SO_REUSEPORT gives one of them all the work.
    }
    if count > 1 and (missing := [name for name, present in means.items() if not present]):
        raise CommandError(
            f"--workers {count} needs {' and '.join(missing)}. Without, leave --workers out."
        )


class Worker:
    """One place for a process, refilled whenever it ends."""

    def __init__(self, port: int, metrics_dir: str) -> None:
        self.command = [*get_child_arguments(), "--supervised", "--port", str(port)]
        self.metrics_dir = metrics_dir
        self.pause = FIRST_PAUSE
        self.start()

    def start(self) -> None:
        # The worker says on this line that it is ready, and stops when the line goes dead.
        self.line, theirs = socket.socketpair()
        environment = {**os.environ, metrics.SHARED_DIR: self.metrics_dir}
        with theirs:
            self.process = subprocess.Popen(self.command, stdin=theirs.fileno(), env=environment)
        self.started_at = time.monotonic()
        self.restart_at: float | None = None

    def is_ready(self) -> bool:
        if not select.select([self.line], [], [], 0)[0]:
            return False
        if self.line.recv(1, socket.MSG_PEEK) != READY:
            raise CommandError("A worker stopped before it was ready.")
        return True

    def keep_alive(self) -> None:
        now = time.monotonic()
        if self.restart_at is None and (status := self.process.poll()) is not None:
            self.line.close()
            multiprocess.mark_process_dead(self.process.pid, self.metrics_dir)  # type: ignore[no-untyped-call]
            if now - self.started_at > LONGEST_PAUSE:
                self.pause = FIRST_PAUSE
            logger.error("A worker ended with status %d; restarting in %g s", status, self.pause)
            self.restart_at, self.pause = now + self.pause, min(2 * self.pause, LONGEST_PAUSE)
        elif self.restart_at is not None and now >= self.restart_at:
            self.start()


def supervise(count: int, port: int, ready: Callable[[], None]) -> None:
    """Runs workers until SIGTERM or Ctrl-C, then has all of them drain."""
    signals: list[int] = []
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda received, frame: signals.append(received))
    # In memory, because a mapped file on a full disk would crash whoever counts in it.
    memory = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None
    with tempfile.TemporaryDirectory(prefix="yacht-metrics-", dir=memory) as metrics_dir:
        workers = [Worker(port, metrics_dir) for _ in range(count)]
        try:
            while not signals and not all(worker.is_ready() for worker in workers):
                time.sleep(0.05)
            if not signals:
                ready()
            while not signals:
                for worker in workers:
                    worker.keep_alive()
                time.sleep(0.1)
        finally:
            _stop([worker.process for worker in workers])


def _stop(processes: list[subprocess.Popen[bytes]]) -> None:
    for process in processes:
        process.terminate()
    deadline = time.monotonic() + STOP_SECONDS
    for process in processes:
        with suppress(subprocess.TimeoutExpired):
            process.wait(deadline - time.monotonic())
        process.kill()
        process.wait()


def report_ready() -> None:
    """In a worker: tells the supervisor, and from now on does not outlive it."""
    threading.Thread(target=_follow_supervisor, name="yacht-worker", daemon=True).start()


def _follow_supervisor() -> None:
    with suppress(OSError):
        os.write(sys.stdin.fileno(), READY)
        os.read(sys.stdin.fileno(), 1)
    shutil.rmtree(os.environ[metrics.SHARED_DIR], ignore_errors=True)
    os.kill(os.getpid(), signal.SIGTERM)
