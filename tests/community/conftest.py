from datetime import timedelta

import pytest
from django.utils import timezone

from games.scoring import CLASSIC
from games.services.study import solving
from tests.community.people import account


@pytest.fixture(autouse=True)
def _solved():
    solving.table(CLASSIC)


@pytest.fixture
def cy(db):
    return account("Cy")


@pytest.fixture
def di(db):
    return account("Di")


@pytest.fixture
def later(monkeypatch):
    """`later(days=1)` moves the clock on, from noon today."""
    noon = timezone.now().replace(hour=12, minute=0)
    passed = [timedelta()]
    monkeypatch.setattr(timezone, "now", lambda: noon + sum(passed, timedelta()))
    return lambda **span: passed.append(timedelta(**span))
