"""A stand-in for a solver table, made in a moment: a par for each open box, and a term for the
bonus. A turn is still worked out exactly; only what follows it is guessed."""

from functools import lru_cache

import numpy as np

from games.scoring import UPPER, RuleSet
from games.solver.keeps import Values, averages, best_keeps, first_roll
from games.solver.layout import Layout, layout_of
from games.solver.table import Table

TRIES = 3  # A box's par is what it pays to one who may pass it over twice.
UPPER_DICE = 3.0  # How many of its face a box of the upper half usually gets,
UPPER_SPREAD = 0.6  # and how widely that varies, as the scale of a logistic curve.


@lru_cache(maxsize=4)
def estimate(rules: RuleSet) -> Table:
    """It has no simulated games, so it cannot serve a review."""
    layout = layout_of(rules)
    is_open = np.arange(layout.shape[0])[:, None] >> layout.boxes & 1 == 0
    pars = (is_open * _pars(layout)).sum(axis=1, keepdims=True, dtype=np.float32)
    return Table(layout, pars + _bonus(layout, is_open), totals=np.empty(0, np.intp))


def _pars(layout: Layout) -> Values:
    pars: Values = np.zeros(len(layout.boxes))
    for _ in range(TRIES):
        rolls = np.maximum(layout.points.T, pars)
        pars = first_roll(best_keeps(averages(best_keeps(averages(rolls)))))
    return pars


def _bonus(layout: Layout, is_open: Values) -> Values:
    """By position: the bonus, times the chance of reaching it."""
    faces = np.array([UPPER.index(c) + 1 if c in UPPER else 0 for c in layout.categories])
    open_faces = (is_open * faces).astype(np.float32)
    usual = UPPER_DICE * open_faces.sum(axis=1, keepdims=True)
    spread = UPPER_SPREAD * np.sqrt((open_faces**2).sum(axis=1, keepdims=True)) + 1e-3
    missing = layout.cap - np.arange(layout.cap + 1, dtype=np.float32)
    chance = (1 + np.tanh((usual - missing + 0.5) / (2 * spread))) / 2
    chance[:, layout.cap] = 1
    bonus: Values = layout.rules.upper_bonus * chance
    return bonus
