"""Loads a game and commits a change; the only writer of play."""

from games.rooms.store.commits import (
    Change,
    commit,
    create,
    delete,
    due_now,
    shift_clocks,
)
from games.rooms.store.queries import cached, load_all, moves, read, versions, was_played, writings
from games.rooms.store.races import close_race, open_round

__all__ = [
    "Change",
    "cached",
    "close_race",
    "commit",
    "create",
    "delete",
    "due_now",
    "load_all",
    "moves",
    "open_round",
    "read",
    "shift_clocks",
    "versions",
    "was_played",
    "writings",
]
