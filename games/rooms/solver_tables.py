"""This process's solver tables, for bots, clocks and analysis."""

from functools import cache
from pathlib import Path

from django.conf import settings

from games.scoring import RuleSet
from games.solver.cache import Tables
from games.solver.table import Table


@cache
def _tables(folder: Path) -> Tables:
    return Tables(folder)


def wait_for(rules: RuleSet) -> Table:
    """Waits for the build if need be, so never call it from the writer before it is ready."""
    return _tables(settings.TABLE_DIR).wait(rules)


def if_ready(rules: RuleSet) -> Table | None:
    """Starts the build if need be."""
    return _tables(settings.TABLE_DIR).ready(rules)
