"""Decides who a socket is and whether it may look at a room."""

from importlib import import_module
from io import BytesIO
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth import get_user
from django.core.handlers.asgi import ASGIRequest
from django.utils.translation import get_language_from_request
from django.utils.translation import gettext_noop as _

from games.accounts import identity
from games.refusals import Refusal
from games.rooms import chat, lookup
from games.rooms.room import Room
from games.runtime import limits
from games.web import visitors

Scope = dict[str, Any]


class Admitted(NamedTuple):
    user_id: int | None
    room: Room
    chat_history: str | None


def handshake(scope: Scope) -> ASGIRequest:
    return ASGIRequest({**scope, "method": "GET"}, BytesIO())


def language(scope: Scope) -> str:
    return get_language_from_request(handshake(scope))


def admit(scope: Scope, code: str, address: str) -> Admitted:
    limits.NEW_SOCKETS.spend(address)
    user_id = identify(scope)
    room = lookup.find(code, user_id, address)
    return Admitted(user_id, room, chat.history(room.code) if room.seats_of(user_id) else None)


def identify(scope: Scope) -> int | None:
    request = handshake(scope)
    user = visitors.token_user(request)
    if user is None and (key := request.COOKIES.get(settings.SESSION_COOKIE_NAME)):
        # A browser sends the cookie from any site, and only the Origin tells them apart.
        if not _is_own_origin(request):
            raise Refusal("forbidden", _("This socket was opened from another site."))
        request.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
        request.user = get_user(request)
        user = visitors.cookie_user(request)
    return identity.require_unbanned(user).pk if user else None


def _is_own_origin(request: ASGIRequest) -> bool:
    origin = request.headers.get("Origin", "").lower()
    if settings.PUBLIC_ORIGIN and origin == settings.PUBLIC_ORIGIN:
        return True
    try:
        return urlsplit(origin).netloc == request.headers["Host"].lower()
    except (KeyError, ValueError):
        return False
