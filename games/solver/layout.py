"""A rule set as arrays, read through its own methods.

Between turns a card is two numbers. `filled` has a bit for each filled box and, where there are
jokers, one more that says whether they earn their bonus. `upper` is the upper total, capped.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from games.scoring import FACES, UPPER, Box, Card, RuleSet, upper_total
from games.solver.keeps import Indexes, Values, keeps_of

NOT_LEGAL = -1


class Layout:
    def __init__(self, rules: RuleSet):
        self.rules = rules
        self.keeps = keeps_of(rules.dice)
        self.all_alike = [(face,) * rules.dice for face in FACES]
        self.joker_rows = [self.keeps.row_of(dice) for dice in self.all_alike]
        self.categories = list(rules.boxes)
        self.boxes = np.arange(rules.rounds)
        self.cap = rules.upper_target if rules.upper_bonus else 0
        self.in_upper = np.array([category in UPPER for category in self.categories])
        self.has_jokers = bool(rules.joker_bonus) and "yacht" in rules.boxes
        self.joker_bit = self.has_jokers << rules.rounds
        self.shape = (1 << (rules.rounds + self.has_jokers), self.cap + 1)
        # By box and roll, jokers aside.
        self.points = np.array([_points(box, rules.dice) for box in rules.boxes.values()])
        most = max(self.points.max(), *(box.joker_points or 0 for box in rules.boxes.values()))
        # By box and points: the bits that scoring them sets.
        self.marks = np.array(
            [
                [self.position({c: 0})[0], *[self.position({c: 1})[0]] * most]
                for c in self.categories
            ]
        )

    def position(self, card: Card) -> tuple[int, int]:
        filled = sum(1 << box for box, category in enumerate(self.categories) if category in card)
        if self.rules.joker_bonus_for(card, self.all_alike[0]):
            filled |= self.joker_bit
        return filled, min(upper_total(card), self.cap)

    def pays(self, card: Card, dice: tuple[int, ...]) -> list[int]:
        """Each box's points, or NOT_LEGAL."""
        options = self.rules.options(card, dice)
        return [options.get(category, NOT_LEGAL) for category in self.categories]

    def is_legal(self, filled: Indexes, bit: Indexes) -> NDArray[np.bool_]:
        """Whether the box of this bit is open and, in a forced order, next."""
        allowed = ~filled & (filled + 1) if self.rules.order == "forced" else ~filled
        return (allowed & bit).astype(np.bool_)

    def after(
        self, filled: Indexes | int, upper: Indexes | int, box: Indexes, points: Indexes
    ) -> tuple[Indexes, Indexes]:
        """The position once a box has taken its points. Arguments broadcast."""
        climbed = upper + points * self.in_upper[box]
        return filled | self.marks[box, points], np.minimum(climbed, self.cap)

    def worth(
        self,
        values: Values,
        filled: Indexes | int,
        upper: Indexes | int,
        box: Indexes,
        points: Indexes,
    ) -> Values:
        """A box's points and all that follows; minus infinity where it is not legal."""
        future = values[self.after(filled, upper, box, points)]
        return np.where(points == NOT_LEGAL, -np.inf, points + future)


@lru_cache(maxsize=256)
def _points(box: Box, dice: int) -> list[int]:
    return [box.points(roll) for roll in keeps_of(dice).rolled]


@lru_cache(maxsize=64)
def layout_of(rules: RuleSet) -> Layout:
    return Layout(rules)
