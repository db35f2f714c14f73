"""The same people as elsewhere, but on the real server."""

import pytest

from tests.clients import Person


@pytest.fixture
def ada(server):
    return Person(server, "Ada")


@pytest.fixture
def bo(server):
    return Person(server, "Bo")


@pytest.fixture
def stranger(server):
    return Person(server, name=None)
