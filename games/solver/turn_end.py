"""What each roll is worth in its best box, for many positions at once: the solver's hot loop."""

from itertools import zip_longest

import numpy as np

from games.solver.keeps import Indexes, Values
from games.solver.layout import NOT_LEGAL, Layout

BATCH = 512  # Positions at a time, so that the working arrays stay in the processor's cache.


class TurnEnd:
    def __init__(self, layout: Layout, values: Values):
        self.layout, self.values = layout, values
        # An outcome is a box with its points. Many share an exit, the step to the next position.
        outcomes = [(box, p) for box, pays in enumerate(layout.points) for p in np.unique(pays)]
        box, points = np.array(outcomes).T
        steps = np.array([1 << box, *layout.after(0, 0, box, points)])
        exits, self.exit_of = np.unique(steps, axis=1, return_inverse=True)
        self.exit_bit, self.exit_marks, self.exit_climb = exits[:, :, None]
        self.outcome_points = points[:, None].astype(np.float32)
        # More points in a box never hurt. So each box's least outcome is a floor under every
        # roll, and a roll need only look at the few boxes where it pays more than that.
        least = layout.points.min(axis=1)
        number = {outcome: at for at, outcome in enumerate(outcomes)}
        self.floors = [number[outcome] for outcome in enumerate(least)]
        above_floor = [
            [number[box, p] for box, p in enumerate(roll) if p > least[box]]
            for roll in layout.points.T
        ]
        self.slots = np.array(list(zip_longest(*above_floor, fillvalue=self.floors[0])))
        self.joker_pays = _joker_pays(layout)

    def best(self, filled: Indexes, upper: Indexes) -> Values:
        """By roll and position."""
        layout = self.layout
        climbed = np.minimum(upper + self.exit_climb, layout.cap)
        future = self.values.take((filled | self.exit_marks) * layout.shape[1] + climbed)
        future[~layout.is_legal(filled, self.exit_bit)] = -np.inf
        outcomes = future.take(self.exit_of, axis=0)
        outcomes += self.outcome_points
        rolls: Values = outcomes.take(self.slots[0], axis=0)
        for slot in self.slots[1:]:
            np.maximum(rolls, outcomes.take(slot, axis=0), out=rolls)
        np.maximum(rolls, outcomes[self.floors].max(axis=0), out=rolls)
        if layout.has_jokers:
            pays = self.joker_pays[filled & ~layout.joker_bit]
            at, face, box = legal = np.nonzero(pays != NOT_LEGAL)
            worth = np.full(pays.T.shape, -np.inf)
            worth[box, face, at] = layout.worth(
                self.values, filled[at], upper[at], box, pays[legal]
            )
            rolls[layout.joker_rows] = worth.max(axis=0) + self.joker_bonus(filled)
        return rolls

    def pays(self, filled: Indexes, roll: Indexes) -> tuple[Indexes, Indexes]:
        """For one roll in each position: each box's points, and what is earned beside the box."""
        layout = self.layout
        is_legal = layout.is_legal(filled, 1 << layout.boxes[:, None])
        pays = np.where(is_legal, layout.points[:, roll], NOT_LEGAL)
        beside = np.zeros_like(filled)
        if layout.has_jokers:
            game, face = np.nonzero(roll[:, None] == layout.joker_rows)
            pays[:, game] = self.joker_pays[filled[game] & ~layout.joker_bit, face].T
            beside[game] = self.joker_bonus(filled[game])
        return pays, beside

    def joker_bonus(self, filled: Indexes) -> Indexes:
        return np.where(filled & self.layout.joker_bit, self.layout.rules.joker_bonus, 0)


def _joker_pays(layout: Layout) -> Indexes:
    """By filled boxes, face and box: what all dice alike pay. Empty without jokers."""
    cards = (
        {category: 0 for box, category in enumerate(layout.categories) if filled >> box & 1}
        for filled in range(layout.joker_bit)
    )
    return np.array([[layout.pays(card, dice) for dice in layout.all_alike] for card in cards])
