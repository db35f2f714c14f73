"""The 462 sets of dice that can be kept, and what each is worth with rolls to come.

Arrays of values have a row for each keep, and may have a column for each of many positions.
The first 252 keeps hold all five dice, so a roll has the same row in both numberings.
"""

from collections.abc import Sequence
from itertools import combinations, combinations_with_replacement, permutations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.scoring import DICE, FACES, Dice

Values = NDArray[np.floating[Any]]
Indexes = NDArray[np.intp]

# Within a size, most different faces first: "those with a third face" is then a slice.
KEEPS: list[Dice] = [
    keep
    for size in range(DICE, -1, -1)
    for keep in sorted(combinations_with_replacement(FACES, size), key=lambda k: -len(set(k)))
]
ROW = {keep: row for row, keep in enumerate(KEEPS)}
ROLLED = [keep for keep in KEEPS if len(keep) == DICE]
HOLDS = [hold for size in range(DICE, -1, -1) for hold in combinations(range(DICE), size)]


def row_of(faces: Sequence[int]) -> int:
    return ROW[tuple(sorted(faces))]


def _without(keep: Dice, face: int) -> Dice:
    at = keep.index(face)
    return keep[:at] + keep[at + 1 :]


def _rows(size: int) -> slice:
    rows = [row for row, keep in enumerate(KEEPS) if len(keep) == size]
    return slice(rows[0], rows[-1] + 1)


def _one_fewer(size: int) -> list[Indexes]:
    """For n = 0, 1, …: what is left of each keep without a die of its nth face, if it has one."""
    keeps = [(keep, sorted(set(keep))) for keep in KEEPS[SIZES[size]]]
    return [
        np.array([ROW[_without(keep, faces[n])] for keep, faces in keeps if n < len(faces)])
        for n in range(size)
    ]


SIZES = [_rows(size) for size in range(DICE + 1)]
ONE_FEWER = [_one_fewer(size) for size in range(DICE + 1)]
# By face and keep. Five dice stay as they are.
ONE_MORE = np.array([[row_of((*keep, face)[:DICE]) for keep in KEEPS] for face in FACES])
# By hold and roll: the keep.
PARTS = np.array([[ROW[tuple(dice[at] for at in hold)] for dice in ROLLED] for hold in HOLDS])
WAYS = np.array([len(set(permutations(dice))) for dice in ROLLED], np.float32)  # To throw each.


def first_roll(rolls: Values) -> Values:
    """The mean over a throw of all five dice. Not `@`, whose BLAS threads would spin idly."""
    mean: Values = np.einsum("r,r...->...", WAYS, rolls) / WAYS.sum()
    return mean


def averages(rolls: Values) -> Values:
    """What each keep is worth: the mean of the six keeps with one more die."""
    keeps = np.empty((len(KEEPS), *rolls.shape[1:]), rolls.dtype)
    keeps[SIZES[DICE]] = rolls
    for rows in reversed(SIZES[:DICE]):
        total = keeps.take(ONE_MORE[0, rows], axis=0)
        for fuller in ONE_MORE[1:, rows]:
            total += keeps.take(fuller, axis=0)
        np.divide(total, len(FACES), out=keeps[rows])
    return keeps


def best_keeps(keeps: Values) -> Values:
    """What each roll is worth to one who keeps its best part. Overwrites `keeps`."""
    for rows, parts in zip(SIZES, ONE_FEWER, strict=True):
        for part in parts:
            whole = keeps[rows.start : rows.start + len(part)]
            np.maximum(whole, keeps.take(part, axis=0), out=whole)
    return keeps[SIZES[DICE]]
