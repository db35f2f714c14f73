import os
import uuid
from contextlib import ExitStack

import pytest

from tests.backing import Redis, fresh_database
from tests.clients import Person, Table
from tests.servers import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One real server for tests that neither stop it nor need other settings."""
    variables = {"YACHT_AWAY_SECONDS": "2"}
    with ExitStack() as stack:
        if url := os.environ.get("DATABASE_URL"):
            variables["DATABASE_URL"] = stack.enter_context(fresh_database(url))
        if os.environ.get("REDIS_URL"):
            variables["REDIS_URL"] = stack.enter_context(Redis()).url
        with Server(tmp_path_factory.mktemp("server"), **variables) as running:
            yield running
    assert "Traceback" not in running.log, running.log


@pytest.fixture(autouse=True)
def _fresh_rate_limits(settings):
    settings.CACHES = {
        name: {**cache, "KEY_PREFIX": f"test-{uuid.uuid4().hex}"}
        for name, cache in settings.CACHES.items()
    }


@pytest.fixture
def venue(db):
    """Where `ada` and `bo` play: on Django's test client, unless a folder gives them `server`."""


@pytest.fixture
def ada(venue):
    return Person(venue, "Ada")


@pytest.fixture
def bo(venue):
    return Person(venue, "Bo")


@pytest.fixture
def table(ada, bo):
    return Table(ada, bo)
