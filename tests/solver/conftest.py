from pathlib import Path

import pytest

from games.scoring import RULE_SETS
from games.solver.cache import Tables


@pytest.fixture(scope="session")
def tables():
    """Kept between runs. A file's checksum covers the solver's source, so none is outdated."""
    return Tables(Path(__file__).resolve().parents[2] / ".pytest_cache" / "tables")


@pytest.fixture(params=RULE_SETS)
def solved(request, tables):
    return tables.wait(RULE_SETS[request.param])
