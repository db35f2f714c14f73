"""Moves a second of several checkouts, on a machine whose speed swings. Linux only.

python -m benchmarks.side_by_side ../released .

All servers are up at once, and each runs with its load for a moment while the others are paused,
so that all meet the same noise.
"""

import json
import signal
import subprocess
import sys
import time
from contextlib import ExitStack
from itertools import cycle
from pathlib import Path

from benchmarks.server import start_load, yacht

TURN_SECONDS = 0.3
WARMUP_SECONDS, SECONDS = 4, 24  # Of each checkout's own turns.

Pair = tuple[subprocess.Popen[bytes], subprocess.Popen[bytes]]  # A server and its load.


def signal_both(pair: Pair, number: int) -> None:
    for process in pair:
        process.send_signal(number)


def take_turns(pairs: list[Pair]) -> None:
    try:
        for pair in pairs:
            signal_both(pair, signal.SIGSTOP)
        for pair in cycle(pairs):
            if all(load.poll() is not None for _server, load in pairs):
                return
            signal_both(pair, signal.SIGCONT)
            time.sleep(TURN_SECONDS)
            signal_both(pair, signal.SIGSTOP)
    finally:
        for pair in pairs:
            signal_both(pair, signal.SIGCONT)


def compare(checkouts: list[Path]) -> None:
    timing = {"warmup": WARMUP_SECONDS * len(checkouts), "seconds": SECONDS * len(checkouts)}
    with ExitStack() as stack:
        commands = ([sys.executable, str(folder / "manage.py"), "serve"] for folder in checkouts)
        servers = [stack.enter_context(yacht(command=command)) for command in commands]
        pairs = [
            (server.process, start_load("load-yacht.js", server.port, server.process.pid, **timing))
            for server in servers
        ]
        take_turns(pairs)
        runs = [json.loads(load.communicate()[0]) for _server, load in pairs]
    for folder, run in zip(checkouts, runs, strict=True):
        rate, share = run["moves"] / SECONDS, run["moves"] / runs[0]["moves"]
        print(f"{folder}: {rate:,.0f} moves a second, {share:.2f} times the first")


if __name__ == "__main__":
    folders = [Path(name).resolve() for name in sys.argv[1:]]
    if len(folders) < 2 or not all((folder / "manage.py").exists() for folder in folders):
        sys.exit(__doc__)
    compare(folders)
