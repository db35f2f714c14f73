"""A damaged SQLite file. Most of it may still be readable, so nothing else would tell the host."""

import logging
import sqlite3
import threading

from django.db import DatabaseError, connection

logger = logging.getLogger(__name__)

found = threading.Event()  # Until the next start, since only a restore mends it.


def shown_by(error: BaseException | None) -> bool:
    code = getattr(error and error.__cause__, "sqlite_errorcode", 0) & 0xFF
    if is_damage := code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        _report()
    return is_damage


def look_for() -> None:
    if connection.vendor != "sqlite":
        return
    try:
        with connection.cursor() as cursor:
            if cursor.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                _report()
    except DatabaseError as error:
        if not shown_by(error):
            raise


def _report() -> None:
    found.set()
    logger.error("The database file is damaged. Stop the server, and restore a backup.")
