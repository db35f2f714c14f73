"""Many games under best play at once, to learn how widely luck spreads."""

import numpy as np

from games.scoring import FACES
from games.solver.keeps import Indexes
from games.solver.turn_end import BATCH, TurnEnd

GAMES = 10_000


def simulate(turn_end: TurnEnd) -> tuple[Indexes, Indexes]:
    """The games' totals in rising order, and how often each round and box saw each number of
    points. Both are the same on every run."""
    layout, rng = turn_end.layout, np.random.default_rng(0)
    keeps = layout.keeps

    def fill(keep: Indexes) -> Indexes:
        for faces in rng.integers(len(FACES), size=(keeps.dice, len(keep))):
            keep = keeps.one_more[faces, keep]
        return keep

    def play(games: int) -> tuple[Indexes, Indexes, Indexes]:
        game = np.arange(games)
        filled, upper = np.zeros((2, games), np.intp)
        rounds, points = np.zeros((2, games, len(layout.boxes)), np.intp)
        for round_ in layout.boxes:
            roll = fill(np.full(games, len(keeps.all) - 1))
            rolls, by_rolls_left = turn_end.best(filled, upper), []
            for _reroll in range(layout.rules.rolls - 1):
                by_rolls_left.append(keeps.averages(rolls))
                rolls = keeps.best(by_rolls_left[-1].copy())
            for kept in reversed(by_rolls_left):
                choices = keeps.parts[:, roll]
                roll = fill(choices[kept[choices, game].argmax(axis=0), game])
            pays, beside = turn_end.pays(filled, roll)
            worth = layout.worth(turn_end.values, filled, upper, layout.boxes[:, None], pays)
            box = worth.argmax(axis=0)
            rounds[game, box], points[game, box] = round_, pays[box, game]
            if layout.has_jokers:  # Their bonuses count as the box's that made them possible.
                points[:, layout.categories.index("yacht")] += beside
            filled, upper = layout.after(filled, upper, box, pays[box, game])
        return points.sum(axis=1) + (upper == layout.cap) * layout.rules.upper_bonus, rounds, points

    batches = [play(min(BATCH, GAMES - at)) for at in range(0, GAMES, BATCH)]
    totals, rounds, points = map(np.concatenate, zip(*batches, strict=True))
    scored = np.zeros((len(layout.boxes), len(layout.boxes), points.max() + 1), np.intp)
    np.add.at(scored, (rounds, layout.boxes, points), 1)
    return np.sort(totals), scored
