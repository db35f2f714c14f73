"""Dice to order, for a test that can read the server's seed as no player can."""

import sqlite3
from contextlib import closing
from itertools import count, islice

from games.engine import dice
from games.engine.state import Turn


def entropy_for(server, code, wanted, seat=0, round=1):
    """With this as the seat's entropy, that round's first roll is one that is `wanted`."""
    with closing(sqlite3.connect(server.data_dir / "yacht.sqlite3")) as database:
        [(seed,)] = database.execute("SELECT seed FROM games_game WHERE code = ?", [code])

    def roll(entropy):
        return tuple(islice(dice.faces(bytes.fromhex(seed), entropy, Turn(seat, round)), 5))

    return next(entropy for entropy in map(str, count()) if wanted(roll(entropy)))
