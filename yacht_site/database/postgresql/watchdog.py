"""A PostgreSQL that is paused or frozen keeps its connections open, and libpq would wait for its
answers for ever. So one thread keeps asking, and breaks every connection when it gets no answer."""

import logging
import selectors
import socket
import threading
import time
from contextlib import suppress
from typing import Any
from weakref import WeakSet

import psycopg
from django.db import connections

logger = logging.getLogger(__name__)

ASK_EVERY_SECONDS = 1
PATIENCE_SECONDS = 3

stalled = threading.Event()
_watched: "WeakSet[psycopg.Connection[Any]]" = WeakSet()
_lock = threading.Lock()


class Watched(psycopg.Connection[Any]):
    """The pool's connections."""

    @classmethod
    def connect(cls, *args: Any, **kwargs: Any) -> Any:
        made = super().connect(*args, **kwargs)
        with _lock:
            _watched.add(made)
        return made


def start() -> None:
    threading.Thread(target=_watch, name="yacht-watchdog", daemon=True).start()


def _watch() -> None:
    options = connections["default"].get_connection_params()
    while True:
        try:
            with psycopg.connect(**options, autocommit=True) as own:
                stalled.clear()
                while _answers(own):
                    time.sleep(ASK_EVERY_SECONDS)
                own.close()
            _break_all()
        except psycopg.errors.ConnectionTimeout:
            _break_all()
        except psycopg.Error:
            stalled.clear()  # It is down, which every caller notices at once.
        time.sleep(ASK_EVERY_SECONDS)


def _answers(own: psycopg.Connection[Any]) -> bool:
    own.pgconn.send_query(b"SELECT 1")
    with selectors.DefaultSelector() as selector:
        selector.register(own.fileno(), selectors.EVENT_READ)
        while own.pgconn.is_busy() or own.pgconn.get_result():
            if own.pgconn.is_busy() and not selector.select(PATIENCE_SECONDS):
                return False
            own.pgconn.consume_input()
    return True


def _break_all() -> None:
    logger.warning("PostgreSQL does not answer.")
    stalled.set()
    with _lock:
        watched = list(_watched)
    for connection in watched:
        with (
            suppress(psycopg.Error, OSError),
            socket.socket(fileno=socket.dup(connection.fileno())) as line,
        ):
            line.shutdown(socket.SHUT_RDWR)
