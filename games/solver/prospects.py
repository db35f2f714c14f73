"""What is known of one card before its turn: the turn's endings, and the points that follow."""

from functools import lru_cache
from typing import NamedTuple
from weakref import ReferenceType, ref

import numpy as np

from games.scoring import Card
from games.solver.endings import Endings, position_of
from games.solver.keeps import Values
from games.solver.sketch import rough_spreads
from games.solver.spread import ending_chances, exact_spreads, positions_ahead
from games.solver.table import Table

MOST_OPEN = 8  # Before that, playing to win gains next to nothing.
MOST_POSITIONS = 2400  # For all seats together, which bounds the time.


class Prospects(NamedTuple):
    after: Values  # By ending of the next turn: the spread of its points and all that follow.
    spread: Values  # Before that turn, when it too is played for the average.


def is_in_reach(table: Table, card: Card, seats: int) -> bool:
    """Whether the card's spreads are exact in a game of so many."""
    if table.rules.rounds - len(card) > MOST_OPEN:
        return False
    return positions_ahead(table.layout, position_of(table.layout, card)) * seats <= MOST_POSITIONS


def prospects(table: Table, card: Card, exact: bool) -> Prospects:
    turns = table.rules.rounds - len(card)
    return _prospects(ref(table), position_of(table.layout, card), turns, exact)


# A card stays as it is for a whole round. The weak reference lets a table be dropped.
@lru_cache(maxsize=32)
def _prospects(known: ReferenceType[Table], position: int, turns: int, exact: bool) -> Prospects:
    table, positions = known(), np.array([position])
    assert table
    if not turns:
        return Prospects(np.empty((0, 0)), exact_spreads(table, positions, 0)[0])
    endings = Endings(table.layout, positions)
    following, row = np.unique(endings.after[:, 0], return_inverse=True)
    later = (exact_spreads if exact else rough_spreads)(table, following, turns - 1)
    after = np.zeros((len(row), later.shape[1] + endings.gains.max()))
    points = endings.gains[:, None] + np.arange(later.shape[1])
    np.put_along_axis(after, points, later[row], axis=1)
    return Prospects(after, (ending_chances(table, endings) * after).sum(axis=0))
