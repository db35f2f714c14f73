"""This process's solver tables, for bots, clocks and analysis."""

from functools import cache
from pathlib import Path

from django.conf import settings

from games.scoring import RULE_SETS, RuleSet
from games.solver.cache import Tables
from games.solver.estimate import estimate
from games.solver.table import Table


@cache
def _tables(folder: Path) -> Tables:
    return Tables(folder)


def wait_for(rules: RuleSet) -> Table:
    """Waits for the build if need be, so call it only in the solver's lane or from a slow chore."""
    return _tables(settings.TABLE_DIR).wait(rules)


def if_ready(rules: RuleSet) -> Table | None:
    """Starts the build if need be."""
    return _tables(settings.TABLE_DIR).ready(rules)


def at_hand(rules: RuleSet) -> Table:
    """The estimate, until the table is there."""
    return if_ready(rules) or estimate(rules)


def build_all() -> None:
    """One after another, so that a small machine keeps a core for play."""
    for rules in list(RULE_SETS.values()):
        wait_for(rules)
    estimate.cache_clear()
