"""A race is many one-seat games, sealed until it closes. The daily challenge and regattas are
both run so. `kinds.py` says what sets such games apart."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, TypeVar

from games.rooms import codes, lifecycle, store
from games.rooms.changes import with_timers
from games.rooms.room import Options, Room, Seat

T = TypeVar("T")


def launch(
    options: Options, seats: Sequence[Seat], seed: str, now: datetime, **race: Any
) -> list[Room]:
    """Starts a game for each seat. Without a shared `seed` each has its own. `race` holds the
    fields of a Room that say which race this is."""
    rooms = (
        lifecycle.new_room(options._replace(seats=1), (seat,), seed, code)._replace(**race)
        for seat, code in zip(seats, codes.unused(len(seats)), strict=True)
    )
    return store.create([with_timers(lifecycle.started(room), now) for room in rooms])


def places(standings: Sequence[T]) -> list[int]:
    """For what is sorted with the best first. Equals share a place."""
    first_at = {standing: at for at, standing in reversed(list(enumerate(standings, 1)))}
    return [first_at[standing] for standing in standings]
