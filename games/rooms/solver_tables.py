"""This process's solver tables, for bots, clocks and analysis.

A build for house rules is counted against the `address` that asks for it. Without one, it is for
a game that is already running.
"""

from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from django.conf import settings

from games.refusals import Refusal
from games.runtime import limits
from games.scoring import RULE_SETS, SIMPLE_GERMAN, RuleSet
from games.solver.cache import Tables
from games.solver.estimate import estimate
from games.solver.solve import is_solvable
from games.solver.table import Forecast, Table


@cache
def _tables(folder: Path) -> Tables:
    return Tables(folder)


def wait_for(rules: RuleSet, address: str = "") -> Table:
    """Waits for the build if need be, so call it only in the solver's lane or from a slow chore."""
    return _tables(settings.TABLE_DIR).wait(rules, partial(limits.spend_on_table, address))


def if_ready(rules: RuleSet, address: str = "") -> Table | None:
    """Starts the build if need be."""
    return _tables(settings.TABLE_DIR).ready(rules, partial(limits.spend_on_table, address))


def best_forecast(rules: RuleSet, address: str = "") -> Forecast:
    """The table, waited for, where there can be one."""
    return wait_for(rules, address) if is_solvable(rules) else estimate(rules)


def prepare(rules: RuleSet, address: str = "") -> None:
    """So that `at_hand` has the table as soon as it may, and until then answers at once."""
    with suppress(Refusal):
        if_ready(rules, address)
    at_hand(rules)


def at_hand(rules: RuleSet) -> Forecast:
    """The estimate, until the table is there."""
    return _tables(settings.TABLE_DIR).in_memory(rules) or estimate(rules)


def is_awaited(rules: RuleSet) -> bool:
    return is_solvable(rules) and _tables(settings.TABLE_DIR).in_memory(rules) is None


def build_all() -> None:
    for rules in [*RULE_SETS.values(), SIMPLE_GERMAN]:
        best_forecast(rules)
