"""The kinds of game, and all that sets them apart."""

from datetime import UTC, date, datetime, time, timedelta
from typing import Literal, NamedTuple


class Kind(NamedTuple):
    # From the seed and each seat's entropy, from a seed that many games share, or from a cup.
    dice: Literal["own", "shared", "real"] = "own"
    has_results: bool = True  # It counts toward profiles, and may toward ratings.
    has_rematch: bool = True
    # Play ends then. Until then the game is its player's alone, and its seed is secret.
    closes_at: datetime | None = None

    @property
    def is_pad(self) -> bool:
        return self.dice == "real"

    def is_sealed(self, now: datetime) -> bool:
        return self.closes_at is not None and now < self.closes_at


ORDINARY = Kind()
SCORE_PAD = Kind(dice="real", has_results=False)


def daily(day: date) -> Kind:
    return Kind(dice="shared", has_rematch=False, closes_at=day_end(day))


def day_end(day: date) -> datetime:
    return datetime.combine(day + timedelta(days=1), time(), UTC)
