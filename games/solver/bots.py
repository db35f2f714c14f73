"""Computer players. They see what a person sees: the card, the dice and the rolls left."""

import random
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from games.engine.state import Move, Roll, Score
from games.scoring import DICE, Card, Dice
from games.solver.advice import Outlook
from games.solver.table import Table


class Position(NamedTuple):
    table: Table
    card: Card
    dice: Dice
    rolls_left: int

    def best(self, outlook: Outlook) -> Move:
        return outlook.options(self.dice, self.rolls_left)[0].move


def greed(at: Position) -> Move:
    """Plays for the most points in this turn, as if it were the last."""
    nothing = np.broadcast_to(0.0, at.table.values.shape)
    return at.best(Outlook(at.table, at.card, nothing))


def haste(at: Position) -> Move:
    """Takes a box that already pays an average turn's points, though rolls are left."""
    pays = at.table.rules.options(at.card, at.dice)
    category = max(pays, key=pays.__getitem__)
    enough = pays[category] >= at.table.par / at.table.rules.rounds
    return Score(category) if enough else yacht_fever(at)


def yacht_fever(at: Position) -> Move:
    """Holds the commonest face and hopes for more of it."""
    face = max(at.dice, key=lambda face: (at.dice.count(face), face))
    hold = tuple(position for position, die in enumerate(at.dice) if die == face)
    return Roll(hold) if at.rolls_left and len(hold) < DICE else greed(at)


def bonus_blindness(at: Position) -> Move:
    """Plans well, but as if the upper total did not matter."""
    values = at.table.values
    return at.best(Outlook(at.table, at.card, np.broadcast_to(values[:, -1:], values.shape)))


def oversight(at: Position) -> Move:
    """Misses the best move, and plays the next best."""
    return Outlook(at.table, at.card, at.table.values).options(at.dice, at.rolls_left)[:2][-1].move


class Level(NamedTuple):
    habits: tuple[Callable[[Position], Move], ...]
    tolerance: float  # The loss that it never notices, as a share of an average turn's points.
    share: float  # Of par, as benchmarks/bots.py measures it.


STYLES = {
    "easy": Level((greed, haste, yacht_fever, oversight), 1.0, 0.70),
    "medium": Level((greed, yacht_fever, bonus_blindness, oversight), 0.2, 0.85),
    "hard": Level((greed, bonus_blindness, oversight), 0.03, 0.95),
    "perfect": Level((), 0.0, 1.0),
}
LEVELS = tuple(STYLES)


def choose(
    table: Table, level: str, card: Card, dice: Dice, rolls_left: int, rng: random.Random
) -> Move:
    if not dice:
        return Roll(())
    style, at = STYLES[level], Position(table, card, tuple(dice), rolls_left)
    outlook = Outlook(table, card, table.values)
    best = outlook.options(at.dice, rolls_left)[0]
    if not style.habits:
        return best.move
    tempting = rng.choice(style.habits)(at)
    loss = best.value - outlook.value(tempting, at.dice, rolls_left)
    # Like a person, it makes small mistakes often and catches most of the big ones.
    unnoticed = style.tolerance * table.par / table.rules.rounds
    return tempting if rng.random() * loss < unnoticed else best.move


def average(table: Table, level: str) -> int:
    return round(table.par * STYLES[level].share)
