"""Every move in one position, with its exact value."""

from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from games.engine.state import Move, Roll, Score
from games.marking import gettext_noop as _
from games.refusals import Refusal
from games.scoring import DICE, Card, Dice, RuleSet
from games.solver.keeps import HOLDS, KEEPS, PARTS, ROLLED, Indexes, Values, averages, row_of
from games.solver.layout import FIVE_ALIKE, JOKER_ROWS, layout_of
from games.solver.table import Table

DECIMALS = 9  # Equal values must not be parted by the order in which their sums were taken.

# Each keep's chance of each roll that it can become, as a sparse matrix. For a single position
# three NumPy calls on this beat the solver's many small steps tenfold.
_CHANCES = averages(np.eye(len(ROLLED)))
_KEEP, _ROLL = np.nonzero(_CHANCES)
_CHANCE, _STARTS = _CHANCES[_KEEP, _ROLL], np.searchsorted(_KEEP, range(len(KEEPS)))
_ROLLS = [Roll(hold) for hold in HOLDS if len(hold) < DICE]


class Option(NamedTuple):
    move: Move
    value: float  # The average of all points still to come.


class Outlook:
    """One turn on one card, for a player to whom later positions are worth `values`."""

    def __init__(self, table: Table, card: Card, values: Values):
        layout, rules = table.layout, table.rules
        boxes = [box for box, category in enumerate(layout.categories) if category not in card]
        pays = layout.points.copy()
        beside = np.full(len(ROLLED), -rules.upper_bonus_for(card))  # The table counts it again.
        if layout.has_jokers:
            for row, dice in zip(JOKER_ROWS, FIVE_ALIKE, strict=True):
                pays[:, row] = layout.pays(card, dice)
                beside[row] += rules.joker_bonus_for(card, dice)
        worth = layout.worth(values, *layout.position(card), layout.boxes[boxes, None], pays[boxes])
        self.scores = [Score(layout.categories[box]) for box in boxes]
        self.boxes = worth + beside  # By open box and roll.

    @cached_property
    def keeps(self) -> tuple[Values, Values]:
        """Before the last roll and before the second."""
        last = _averages(self.boxes.max(axis=0))
        return last, _averages(last.take(PARTS).max(axis=0))

    def options(self, dice: Dice, rolls_left: int) -> list[Option]:
        """Best first. Among equals a box comes before a roll, and more dice held before fewer."""
        moves, values = self._moves(dice, rolls_left)
        order = np.argsort(-values.round(DECIMALS), kind="stable").tolist()
        return [Option(moves[at], value) for at in order if (value := values.item(at)) > -np.inf]

    def best(self, dice: Dice, rolls_left: int) -> Option:
        moves, values = self._moves(dice, rolls_left)
        at = int(values.round(DECIMALS).argmax())
        return Option(moves[at], values.item(at))

    def value(self, move: Move, dice: Dice, rolls_left: int) -> float:
        if isinstance(move, Score):
            return float(self.boxes[self.scores.index(move), row_of(dice)])
        return float(self.keeps[rolls_left - 1][row_of([dice[at] for at in move.hold])])

    def _moves(self, dice: Dice, rolls_left: int) -> tuple[Sequence[Move], Values]:
        boxes = self.boxes[:, row_of(dice)]
        if not rolls_left:
            return self.scores, boxes
        rolls, rows = _rolls(dice)
        return [*self.scores, *rolls], np.concatenate([boxes, self.keeps[rolls_left - 1][rows]])


def advise(table: Table, card: Card, dice: Dice, rolls_left: int) -> list[Option]:
    """Every legal box and every distinct set of kept faces, best first."""
    return Outlook(table, card, table.values).options(tuple(dice), rolls_left)


def check_card(rules: RuleSet, card: Mapping[str, object]) -> dict[str, int]:
    """A card as someone wrote it, by category id. One that cannot occur raises Refusal."""
    checked: dict[str, int] = {}
    for written, points in card.items():
        try:
            category = rules.category(written)
        except ValueError:
            message = _("The card has an unknown box, %(box)s. Use these: %(boxes)s.")
            box, boxes = f"{written!r:.40}", ", ".join(rules.boxes)
            raise Refusal("invalid", message, box=box, boxes=boxes) from None
        if category in checked:
            raise Refusal("invalid", _("The card has the box %(box)s twice."), box=category)
        if type(points) is not int or points not in layout_of(rules).payable(category):
            message = _("The card has %(points)s in the box %(box)s, which cannot pay that.")
            raise Refusal("invalid", message, box=category, points=f"{points!r:.20}")
        checked[category] = points
    if len(checked) == rules.rounds:
        raise Refusal("invalid", _("The card is full: no box is open."))
    return checked


def _averages(rolls: Values) -> Values:
    return np.add.reduceat(rolls.take(_ROLL) * _CHANCE, _STARTS)


@cache
def _rolls(dice: Dice) -> tuple[list[Roll], Indexes]:
    """One way to hold each distinct set of faces short of all five, and their rows."""
    rolls: dict[int, Roll] = {}
    for roll in _ROLLS:
        rolls.setdefault(row_of([dice[at] for at in roll.hold]), roll)
    return list(rolls.values()), np.array(list(rolls))
