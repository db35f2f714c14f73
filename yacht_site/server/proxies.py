"""Works out the real client, scheme and path of a request that may have come through a proxy."""

import ipaddress
import logging

from django.conf import settings

from yacht_site.server.types import App, Scope

logger = logging.getLogger(__name__)

Network = ipaddress.IPv4Network | ipaddress.IPv6Network

LOOPBACK = [ipaddress.ip_network("127.0.0.0/8"), ipaddress.ip_network("::1")]


def behind_proxies(app: App) -> App:
    return lambda scope, receive, send: app(resolve(scope), receive, send)


def resolve(scope: Scope) -> Scope:
    prefix, path = settings.SUB_PATH, scope["path"]
    # A proxy may keep the sub-path or cut it off. A client's Daphne-Root-Path counts for nothing.
    inside = path == prefix or path.startswith(f"{prefix}/")
    scope = {**scope, "root_path": prefix, "path": path if inside else prefix + path}
    peer = (scope.get("client") or [""])[0]
    hops, schemes = _listed(scope, b"x-forwarded-for"), _listed(scope, b"x-forwarded-proto")
    if trusted := is_trusted(peer):
        # Each proxy appends its peer, so only the right-hand end can be believed.
        for hop in reversed(hops):
            scope["client"] = (hop, 0)
            if not is_trusted(hop):
                break
    elif settings.PUBLIC_ORIGIN and (hops or schemes):
        logger.warning("If %s is your proxy, add it to YACHT_TRUSTED_PROXIES", peer)
    if not settings.PUBLIC_ORIGIN and (hops or schemes):
        logger.warning("Behind a proxy, set YACHT_PUBLIC_URL to the address that players open")
    if scope["type"] == "http" and (trusted or _is_within(peer, LOOPBACK)):
        # Neither this machine nor a proxy that names no scheme is redirected: that would not end.
        public_scheme = settings.PUBLIC_ORIGIN.partition(":")[0]
        if (schemes[-1] if trusted and schemes else public_scheme) == "https":
            scope["scheme"] = "https"
    return scope


def _listed(scope: Scope, header: bytes) -> list[str]:
    values = b",".join(value for name, value in scope["headers"] if name == header)
    return values.decode("latin-1").replace(",", " ").split()


def is_trusted(address: str) -> bool:
    return _is_within(address, settings.TRUSTED_PROXIES)


def _is_within(address: str, networks: list[Network]) -> bool:
    try:
        ip = ipaddress.ip_address(address)
    except ValueError:
        return False
    ip = getattr(ip, "ipv4_mapped", None) or ip
    return any(ip in network for network in networks)
