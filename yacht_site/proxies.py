"""Works out the real client, scheme and path of a request that may have come through a proxy."""

import ipaddress
from typing import Any

from django.conf import settings

Scope = dict[str, Any]


def resolve(scope: Scope) -> Scope:
    prefix, path = settings.SUB_PATH, scope["path"]
    # A proxy may keep the sub-path or cut it off. A client's Daphne-Root-Path counts for nothing.
    inside = path == prefix or path.startswith(f"{prefix}/")
    scope = {**scope, "root_path": prefix, "path": path if inside else prefix + path}
    if scope.get("client") and _is_trusted(scope["client"][0]):
        # Each proxy appends its peer, so only the right-hand end can be believed.
        for hop in reversed(_listed(scope, b"x-forwarded-for")):
            scope["client"] = (hop, 0)
            if not _is_trusted(hop):
                break
        if scope["type"] == "http" and _listed(scope, b"x-forwarded-proto")[-1:] == ["https"]:
            scope["scheme"] = "https"
    return scope


def _listed(scope: Scope, header: bytes) -> list[str]:
    values = b",".join(value for name, value in scope["headers"] if name == header)
    return values.decode("latin-1").replace(",", " ").split()


def _is_trusted(address: str) -> bool:
    try:
        ip = ipaddress.ip_address(address)
    except ValueError:
        return False
    ip = getattr(ip, "ipv4_mapped", None) or ip
    return any(ip in network for network in settings.TRUSTED_PROXIES)
