"""Django's Redis cache, fit for ASGI and for a Redis that does not answer."""

import time
from functools import cache
from typing import Any

from django.core.cache.backends import redis as backend
from redis import ConnectionError, ConnectionPool, Redis, TimeoutError

PATIENCE_SECONDS = 0.5
REST_SECONDS = 2


class Impatient(Redis):
    """After a failure it fails at once for a while, so that not every request waits."""

    resting_until = 0.0

    def execute_command(self, *args: Any, **options: Any) -> Any:
        if time.monotonic() < self.resting_until:
            raise ConnectionError("Redis did not answer a moment ago")
        try:
            return super().execute_command(*args, **options)  # type: ignore[no-untyped-call]
        except (ConnectionError, TimeoutError):
            self.resting_until = time.monotonic() + REST_SECONDS
            raise


@cache
def client(url: str) -> Redis:
    patience = {"socket_timeout": PATIENCE_SECONDS, "socket_connect_timeout": PATIENCE_SECONDS}
    return Impatient(connection_pool=ConnectionPool.from_url(url, **patience))


class SharedClient(backend.RedisCacheClient):
    _servers: list[str]

    def get_client(self, key: Any = None, *, write: bool = False) -> Any:
        return client(self._servers[0])


class RedisCache(backend.RedisCache):
    """Under ASGI each request gets a cache object of its own, and would connect anew."""

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, params)
        self._class = SharedClient
