"""Runs what is due. Deadlines live in the database, so any process may, and a restart loses
nothing."""

import threading
import time
from functools import cache

from games import features
from games.realtime.layer import hub
from games.rooms import store, uptime
from games.runtime import writer
from games.runtime.chores import TICK_SECONDS, Chore

HEARTBEAT = Chore(uptime.beat)
CHORES = [chore for module in features.modules("chores") for chore in module.CHORES]


@cache
def start() -> None:
    """Starts all background work, once. Call it on the server's event loop."""
    hub().start()
    writer.start()
    for sweep in (_sweep_promptly, _sweep_leisurely):
        threading.Thread(target=sweep, name="yacht-sweeper", daemon=True).start()


def _sweep_promptly() -> None:
    while True:
        store.due_now.clear()
        if HEARTBEAT.attempt():
            _attempt_all(slow=False)
        store.due_now.wait(TICK_SECONDS)


def _sweep_leisurely() -> None:
    while True:
        time.sleep(1)
        _attempt_all(slow=True)


def _attempt_all(slow: bool) -> None:
    for chore in CHORES:
        if chore.slow == slow:
            chore.attempt()
