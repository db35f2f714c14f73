"""The chances to win: in a position, at a table, and through a finished game."""

from functools import lru_cache
from weakref import ReferenceType, ref

from games.engine.state import Played
from games.rooms import solver_tables, store
from games.rooms.room import Room
from games.solver.stakes import GameChances, game_chances
from games.solver.table import Table


def of_game(room: Room) -> GameChances:
    """For a game that has a review. Waits for the solver's table if need be, and takes some tenths
    of a second: call it while giving way, and never from the writer."""
    moves = tuple(played for played, _ in store.moves(room))
    table = solver_tables.wait_for(room.rules)
    return _of_game(ref(table), len(room.seats), moves, tuple(room.leavers))


# Everyone at a table asks at the same time. The weak reference lets a solver table be dropped.
@lru_cache(maxsize=64)
def _of_game(
    known: ReferenceType[Table], seats: int, moves: tuple[Played, ...], leavers: tuple[int, ...]
) -> GameChances:
    table = known()
    assert table
    return game_chances(table, seats, moves, leavers)
