"""Tells a room: directly in this process, and through Redis in any others."""

from games.broadcast.events import (
    ALL,
    EVERYONE,
    GONE,
    HOLD,
    RECHECK,
    SEATED,
    STATE,
    Event,
    state,
)
from games.broadcast.hub import after_commit, hub, publish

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
