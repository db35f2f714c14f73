"""Bounds TCP connections, which cost memory and a file long before they send a request."""

import sys
from collections import Counter
from contextlib import suppress
from typing import Any

from django.conf import settings
from twisted.internet import tcp

from games.runtime import limits
from yacht_site.server import proxies

CONNECTIONS_AN_ADDRESS = 600  # A class behind one router: a socket and a few requests each.
BEYOND_SOCKETS = 1000  # So that pages still load when the site is full.
SPARE_FILES = 100  # For the database, templates and solver tables.


class Counted(tcp.Server):
    """A transport, since that outlives the change of protocol from HTTP to WebSocket."""

    total = 0
    by_address: Counter[str] = Counter()
    address: str | None = None

    def __init__(self, sock: Any, protocol: Any, client: Any, *args: Any) -> None:
        super().__init__(sock, protocol, client, *args)
        self.address = limits.network(client[0])
        Counted.total += 1
        Counted.by_address[self.address] += 1

    def connectionLost(self, reason: Any) -> None:
        address, self.address = self.address, None
        if address:
            Counted.total -= 1
            Counted.by_address[address] -= 1
            if not Counted.by_address[address]:
                del Counted.by_address[address]
        super().connectionLost(reason)


def has_room_for(host: str) -> bool:
    if Counted.total >= min(settings.MAX_SOCKETS + BEYOND_SOCKETS, _most_files() - SPARE_FILES):
        return False
    if not settings.RATE_LIMITS or proxies.is_trusted(host):  # A proxy speaks for everyone.
        return True
    return Counted.by_address[limits.network(host)] < CONNECTIONS_AN_ADDRESS


def _most_files() -> int:
    with suppress(ImportError):
        import resource

        if (most := resource.getrlimit(resource.RLIMIT_NOFILE)[0]) > 0:
            return most
    return sys.maxsize
