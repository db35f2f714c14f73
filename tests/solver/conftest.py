import pytest

from games.scoring import RULE_SETS
from games.solver.cache import Tables
from tests.servers import TABLE_DIR
from tests.solver.small import SOLVABLE


@pytest.fixture(scope="session")
def tables():
    """Kept between runs. A file's checksum covers the solver's source, so none is outdated."""
    return Tables(TABLE_DIR)


@pytest.fixture(params=SOLVABLE)
def solved(request, tables):
    return tables.wait(RULE_SETS[request.param])
