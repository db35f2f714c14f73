"""What a room can be told."""

from typing import NamedTuple

from games.rooms.protocol import outgoing
from games.rooms.room import Room

STATE = "state"  # A snapshot.
HOLD = "hold"  # Dice held but not yet rolled.
ALL = "all"  # Any other text for every socket.
SEATED = "seated"  # Text for those with a seat.
GONE = "gone"  # The game was deleted.
RECHECK = "recheck"  # These users' sockets must prove again who they are.

EVERYONE = "everyone"  # In place of a room's code, for RECHECK.


class Event(NamedTuple):
    kind: str
    text: str = ""  # Serialised once for the whole room.
    version: int = 0
    users: tuple[int | None, ...] = ()  # With STATE, the owner of each seat.


def state(room: Room) -> Event:
    text = outgoing.message("state", game=outgoing.snapshot(room))
    return Event(STATE, text, room.version, room.owners)
