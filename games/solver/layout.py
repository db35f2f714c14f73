"""A rule set as arrays, read through its own methods.

Between turns a card is two numbers. `filled` has a bit for each filled box and, where there are
jokers, one more that says whether they earn their bonus. `upper` is the upper total, capped.
"""

from functools import lru_cache

import numpy as np

from games.scoring import DICE, FACES, UPPER, Card, RuleSet, upper_total
from games.solver.keeps import ROLLED, ROW, Indexes, Values

FIVE_ALIKE = [(face,) * DICE for face in FACES]
JOKER_ROWS = [ROW[dice] for dice in FIVE_ALIKE]
NOT_LEGAL = -1


class Layout:
    def __init__(self, rules: RuleSet):
        self.rules = rules
        self.categories = list(rules.boxes)
        self.boxes = np.arange(rules.rounds)
        self.cap = rules.upper_target if rules.upper_bonus else 0
        self.in_upper = np.array([category in UPPER for category in self.categories])
        self.has_jokers = bool(rules.joker_bonus) and "yacht" in rules.boxes
        self.joker_bit = self.has_jokers << rules.rounds
        self.shape = (1 << (rules.rounds + self.has_jokers), self.cap + 1)
        # By box and roll, jokers aside.
        self.points = np.array([self.pays({}, dice) for dice in ROLLED]).T.copy()
        most = max(self.points.max(), *(box.joker_points or 0 for box in rules.boxes.values()))
        # By box and points: the bits that scoring them sets.
        self.marks = np.array(
            [[self.position({c: p})[0] for p in range(most + 1)] for c in self.categories]
        )

    def position(self, card: Card) -> tuple[int, int]:
        filled = sum(1 << box for box, category in enumerate(self.categories) if category in card)
        if self.rules.joker_bonus_for(card, FIVE_ALIKE[0]):
            filled |= self.joker_bit
        return filled, min(upper_total(card), self.cap)

    def pays(self, card: Card, dice: tuple[int, ...]) -> list[int]:
        """Each box's points, or NOT_LEGAL."""
        options = self.rules.options(card, dice)
        return [options.get(category, NOT_LEGAL) for category in self.categories]

    def payable(self, category: str) -> set[int]:
        points = set(self.points[self.categories.index(category)].tolist())
        joker_points = self.rules.boxes[category].joker_points
        return points | {joker_points} if self.has_jokers and joker_points else points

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


@lru_cache(maxsize=32)
def layout_of(rules: RuleSet) -> Layout:
    return Layout(rules)
