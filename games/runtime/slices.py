"""Keeps long stretches of Python, such as a review, from holding up live rooms."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

SLICE_SECONDS = 0.0002

_turn = threading.Lock()


@contextmanager
def giving_way() -> Iterator[None]:
    """Runs one such job at a time, in short slices.

    A move takes the interpreter lock back many times, and each time it would wait 5 ms for
    every thread that computes. Do not wait for a solver table in here.
    """
    if _turn.locked() and not connection.in_atomic_block:
        connection.close()  # A queue must not sit on the pool's connections.
    with _turn:
        usual = sys.getswitchinterval()
        sys.setswitchinterval(SLICE_SECONDS)
        try:
            yield
        finally:
            sys.setswitchinterval(usual)
