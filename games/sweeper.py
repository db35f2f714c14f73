"""Runs what is due. Deadlines live in the database, so any process may, and a restart loses
nothing."""

import threading
import time
from functools import cache

from games import features
from games.realtime.layer import hub
from games.rooms import store, uptime
from games.runtime import writer
from games.runtime.chores import PROMPT, TICK_SECONDS, Chore

HEARTBEAT = Chore(uptime.beat)
CHORES = [chore for module in features.modules("chores") for chore in module.CHORES]


@cache
def start() -> None:
    """Starts all background work, once. Call it on the server's event loop."""
    hub().start()
    writer.start()
    threading.Thread(target=_sweep_promptly, name="yacht-sweeper", daemon=True).start()
    for name in {chore.thread for chore in CHORES} - {PROMPT}:
        threading.Thread(target=_sweep_leisurely, args=[name], name=name, daemon=True).start()


def _sweep_promptly() -> None:
    while True:
        store.due_now.clear()
        if HEARTBEAT.attempt():
            _attempt_all(PROMPT)
        store.due_now.wait(TICK_SECONDS)


def _sweep_leisurely(thread: str) -> None:
    while True:
        time.sleep(1)
        _attempt_all(thread)


def _attempt_all(thread: str) -> None:
    for chore in CHORES:
        if chore.thread == thread:
            chore.attempt()
