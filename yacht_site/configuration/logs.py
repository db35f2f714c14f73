"""Keeps secrets out of the log, and an outage from flooding it."""

import logging
import re
import traceback
from collections import Counter

QUIET_SECONDS = 30

# Tokens, seeds, session keys and the signatures in mailed links are all this long.
_LONG_WORD = re.compile(r"[\w:-]{32,}")
_NAME_IN_CODE = re.compile(r"[a-z_:]+")
_URL_PASSWORD = re.compile(r"(?<=://)[^/\s]*@")
# By name, since the drivers are optional. Where these were raised tells nobody anything.
_NO_BUG = {
    "django.core.exceptions.SuspiciousOperation",
    "django.db.utils.InterfaceError",
    "django.db.utils.OperationalError",
    "redis.exceptions.ConnectionError",
    "redis.exceptions.TimeoutError",
}


def redacted(text: str) -> str:
    """The first line only: below it a database quotes the row, with its seed or chat."""
    line = _URL_PASSWORD.sub("***@", text.strip().partition("\n")[0])
    return _LONG_WORD.sub(lambda word: word[0] if _NAME_IN_CODE.fullmatch(word[0]) else "***", line)


class Discreet(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        message, error, trace = redacted(record.getMessage()), _error(record), ""
        if error and _is_bug(error):
            trace = f"\n{_trace(error)}"
        elif error and not _summary(error).endswith(message):
            message += f": {_summary(error)}"
        if skipped := getattr(record, "skipped", 0):
            message += f" (and {skipped} more like it)"
        return f"{self.formatTime(record)} {record.levelname} {record.name}: {message}{trace}"


class Sparing(logging.Filter):
    """Lets each kind of message through once in QUIET_SECONDS, and counts the rest."""

    def __init__(self) -> None:
        super().__init__()
        self.written_at: dict[object, float] = {}
        self.skipped: Counter[object] = Counter()

    def filter(self, record: logging.LogRecord) -> bool:
        error = _error(record)
        lines = [line for _, line in traceback.walk_tb(error.__traceback__)] if error else []
        kind = (record.name, record.pathname, record.lineno, type(error), *lines[-3:])
        if 0 <= record.created - self.written_at.get(kind, 0) < QUIET_SECONDS:
            self.skipped[kind] += 1
            return False
        self.written_at[kind] = record.created
        record.skipped = self.skipped.pop(kind, 0)
        return True


def _error(record: logging.LogRecord) -> BaseException | None:
    return record.exc_info[1] if record.exc_info else None


def _is_bug(error: BaseException) -> bool:
    return not any(f"{kind.__module__}.{kind.__name__}" in _NO_BUG for kind in type(error).__mro__)


def _summary(error: BaseException) -> str:
    return f"{type(error).__name__}: {redacted(str(error))}"


def _trace(error: BaseException, causes: int = 3) -> str:
    frames = "".join(traceback.format_tb(error.__traceback__))
    trace = f"Traceback (most recent call last):\n{frames}{_summary(error)}"
    if causes and (cause := error.__cause__):
        return f"{_trace(cause, causes - 1)}\nThat caused:\n{trace}"
    return trace
