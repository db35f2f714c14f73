import pytest

from games import scoring
from games.services.study import solving
from tests.solver.small import DINGHY


@pytest.fixture
def dinghy(monkeypatch):
    """A fifth rule set, of three rounds."""
    monkeypatch.setitem(scoring.RULE_SETS, DINGHY.id, DINGHY)
    solving.table(DINGHY)
    return DINGHY.id
