"""The same people as elsewhere, but on the real server."""

import pytest

from tests.clients import Person


@pytest.fixture
def venue(server):
    return server


@pytest.fixture
def stranger(server):
    return Person(server, name=None)
