import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import pytest

from tests.backing import Postgres, Redis, fresh_database
from tests.servers import Server


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture(scope="session")
def redis():
    with Redis() as running:
        yield running


@contextmanager
def shared_site(postgres, redis):
    """The variables that make servers one site, on an empty database."""
    with fresh_database(postgres.url) as database:
        key = secrets.token_hex(32)
        yield {"DATABASE_URL": database, "REDIS_URL": redis.url, "YACHT_SECRET_KEY": key}


@pytest.fixture
def site(postgres, redis):
    with shared_site(postgres, redis) as variables:
        yield variables


@pytest.fixture(scope="module")
def pair(tmp_path_factory, postgres, redis):
    """Two machines, each with its own data folder. They start, and migrate, at the same moment."""
    with shared_site(postgres, redis) as variables, ExitStack() as stack:
        variables |= {"YACHT_RATE_LIMITS": "on", "YACHT_TRUSTED_PROXIES": "127.0.0.1"}
        servers = [Server(tmp_path_factory.mktemp("machine"), **variables) for _ in range(2)]
        with ThreadPoolExecutor() as pool:
            list(pool.map(stack.enter_context, servers))
        yield servers
    for server in servers:
        assert "Traceback" not in server.log, server.log
