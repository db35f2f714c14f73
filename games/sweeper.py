"""Runs what is due. Deadlines live in the database, so any process may, and a restart loses
nothing."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module

from django.conf import settings
from django.db import Error, connection

from games.accounts import reminders
from games.matchmaking import queue
from games.realtime.layer import hub
from games.results import accuracy
from games.rooms import absence, autoplay, catch_up, presence, store, uptime
from games.runtime import writer

logger = logging.getLogger(__name__)

TICK_SECONDS = 0.2


@dataclass
class Chore:
    run: Callable[[], object]
    every: float = 0  # Seconds.
    next_at: float = 0
    failing: bool = False

    def attempt(self) -> bool:
        """Runs it if it is due, and says whether its last run went well."""
        if time.monotonic() >= self.next_at:
            try:
                self.run()
                self.failing = False
            except Exception as error:
                if not self.failing:  # Once for each outage, not five times a second.
                    traced = not isinstance(error, Error)
                    logger.error("%s failed: %s", self.run.__name__, error, exc_info=traced)
                self.failing = True
                connection.close()
            self.next_at = time.monotonic() + self.every
        return not self.failing


def clear_sessions() -> None:
    import_module(settings.SESSION_ENGINE).SessionStore.clear_expired()


HEARTBEAT = Chore(uptime.beat)
# Tables wait for these, so each must be quick.
PROMPT = [
    Chore(autoplay.run_due),
    Chore(presence.share, every=TICK_SECONDS / 2),
    Chore(presence.settle, every=1),
    Chore(catch_up.resend_snapshots, every=0.9 * TICK_SECONDS),
    Chore(catch_up.resend_talk, every=2),
    Chore(catch_up.recheck_revoked, every=2),
    Chore(presence.forget_dead_processes, every=2),
    Chore(absence.replace_absent_hosts, every=2),
]
# These may be slow, and have a thread of their own.
LEISURELY = [
    Chore(reminders.send_due, every=2),
    Chore(accuracy.review_due),
    Chore(queue.forget_old_tickets, every=600),
    Chore(clear_sessions, every=24 * 3600),
]


def start() -> None:
    """Starts all background work, once. Call it on the server's event loop."""
    if hub.loop is None:
        hub.start()
        writer.start()
        for sweep in (_sweep_promptly, _sweep_leisurely):
            threading.Thread(target=sweep, name="yacht-sweeper", daemon=True).start()


def _sweep_promptly() -> None:
    while True:
        store.due_now.clear()
        if HEARTBEAT.attempt():
            for chore in PROMPT:
                chore.attempt()
        store.due_now.wait(TICK_SECONDS)


def _sweep_leisurely() -> None:
    while True:
        time.sleep(1)
        for chore in LEISURELY:
            chore.attempt()
