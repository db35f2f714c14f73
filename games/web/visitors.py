"""Who is behind a request and where they came from: what every door needs to know."""

import logging

from django.conf import settings
from django.db import InterfaceError, InternalError, OperationalError
from django.http import HttpRequest

from games.accounts import identity
from games.models import User
from games.refusals import Refusal
from games.rooms import lookup
from games.rooms.room import Room
from games.runtime import limits

logger = logging.getLogger(__name__)

OUTAGES = (OperationalError, InterfaceError, InternalError)


def bearer_token(request: HttpRequest) -> str | None:
    scheme, _, secret = request.META.get("HTTP_AUTHORIZATION", "").strip().partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else None


def token_user(request: HttpRequest) -> User | None:
    """None without a bearer token. A wrong one is refused."""
    secret = bearer_token(request)
    return None if secret is None else identity.token_owner(secret)


def cookie_user(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def address(request: HttpRequest) -> str:
    return limits.network(request.META.get("REMOTE_ADDR", ""))


def find_room(request: HttpRequest, code: str) -> Room:
    """The room, if this visitor may look at it."""
    user = token_user(request) or cookie_user(request)
    return lookup.find(code, user.pk if user else None, address(request))


def is_loopback(request: HttpRequest) -> bool:
    host = request.get_host()
    return host.startswith(("127.", "[::1]", "0.0.0.0")) or host.split(":")[0] == "localhost"


def shared_url(request: HttpRequest, path: str) -> str:
    """An address for someone else to open, so not a loopback one where there is a better."""
    origin: str = settings.PUBLIC_ORIGIN or (settings.LAN_ORIGIN if is_loopback(request) else "")
    return origin + path if origin else request.build_absolute_uri(path)


def links_are_local(request: HttpRequest) -> bool:
    return is_loopback(request) and not (settings.PUBLIC_ORIGIN or settings.LAN_ORIGIN)


def as_refusal(error: BaseException | None) -> Refusal | None:
    """What to tell a client about an error, or None for a bug."""
    if isinstance(error, OUTAGES):
        logger.warning("The database is unavailable: %s", str(error).partition("\n")[0])
        return Refusal("unavailable")
    return error if isinstance(error, Refusal) else None
