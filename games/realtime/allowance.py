"""How many sockets an address may hold, and how fast one socket may send."""

import time
from collections import Counter

from django.conf import settings

from games.refusals import Refusal
from games.runtime import metrics

SOCKETS_AN_ADDRESS = 250
MESSAGES_A_SECOND = 50
MESSAGE_BURST = 200
REFUSALS_UNTIL_CLOSED = 100


class Allowance:
    """One socket's share. The socket counts as open while this is entered."""

    open_sockets = 0  # In this process.
    by_address: Counter[str] = Counter()

    def __init__(self, address: str) -> None:
        self.address = address
        self.messages, self.counted_at = float(MESSAGE_BURST), time.monotonic()

    def __enter__(self) -> None:
        self._count(1)

    def __exit__(self, *error: object) -> None:
        self._count(-1)

    def _count(self, step: int) -> None:
        Allowance.open_sockets += step
        metrics.SOCKETS.inc(step)
        self.by_address[self.address] += step
        if not self.by_address[self.address]:
            del self.by_address[self.address]

    def require_space(self) -> None:
        crowded = settings.RATE_LIMITS and self.by_address[self.address] > SOCKETS_AN_ADDRESS
        if crowded or self.open_sockets > settings.MAX_SOCKETS:
            raise Refusal("rate_limited", retry_after=30)

    def spend_message(self) -> None:
        if not settings.RATE_LIMITS:
            return
        now = time.monotonic()
        earned = (now - self.counted_at) * MESSAGES_A_SECOND
        self.messages, self.counted_at = min(MESSAGE_BURST, self.messages + earned) - 1, now
        if self.messages < 0:
            raise Refusal("rate_limited")

    @property
    def is_overdrawn(self) -> bool:
        return self.messages < -REFUSALS_UNTIL_CLOSED
