"""The kinds of game, and all that sets them apart."""

from datetime import UTC, date, datetime, time, timedelta
from typing import Literal, NamedTuple


class Kind(NamedTuple):
    # From the seed and each seat's entropy, from a seed that many games share, or from a cup.
    dice: Literal["own", "shared", "real"] = "own"
    has_results: bool = True  # It counts toward profiles, and may toward ratings.
    has_rematch: bool = True
    # One of many one-seat games in a race. Until the race closes, the game is its player's alone,
    # and its seed is secret.
    is_race: bool = False
    closes_at: datetime | None = None  # A race in rounds has none until it is over.

    @property
    def is_pad(self) -> bool:
        return self.dice == "real"

    def is_sealed(self, now: datetime) -> bool:
        return self.is_race and (self.closes_at is None or now < self.closes_at)


ORDINARY = Kind()
SCORE_PAD = Kind(dice="real", has_results=False)


def race(same_dice: bool, closes_at: datetime | None) -> Kind:
    dice: Literal["own", "shared"] = "shared" if same_dice else "own"
    return Kind(dice, has_rematch=False, is_race=True, closes_at=closes_at)


def daily(day: date) -> Kind:
    return race(same_dice=True, closes_at=day_end(day))


def day_end(day: date) -> datetime:
    return datetime.combine(day + timedelta(days=1), time(), UTC)
