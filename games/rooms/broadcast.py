"""Tells a room: directly in this process, and through Redis in any others."""

from games.realtime.layer import after_commit, hub, publish
from games.rooms.events import ALL, EVERYONE, GONE, HOLD, RECHECK, SEATED, STATE, Event, state

__all__ = [
    "ALL",
    "EVERYONE",
    "GONE",
    "HOLD",
    "RECHECK",
    "SEATED",
    "STATE",
    "Event",
    "after_commit",
    "hub",
    "publish",
    "state",
]
