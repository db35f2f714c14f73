"""An endpoint comes from a client, so it is held to the known push services."""

import re
from fnmatch import fnmatchcase
from typing import NamedTuple

from django.conf import settings

# Stricter than a URL, so that no two parsers can read different hosts from it.
_ENDPOINT = re.compile(r"https://((?:[a-z0-9-]{1,63}\.)+[a-z0-9]+(?::[0-9]{1,5})?)(/[!-~]*)")


class Endpoint(NamedTuple):
    host: str
    path: str


def known(url: str) -> Endpoint | None:
    found = _ENDPOINT.fullmatch(url)
    if found and any(fnmatchcase(found[1], service) for service in settings.PUSH_SERVICES):
        return Endpoint(*found.groups())
    return None
