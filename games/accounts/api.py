"""Becoming someone: guests, browser sessions and device links."""

import segno
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_noop as _
from ninja import Router

from games import text
from games.accounts import identity
from games.models import User
from games.refusals import Refusal
from games.rooms import schemas
from games.rooms.protocol import incoming, outgoing
from games.runtime import limits
from games.web import visitors
from games.web.auth import PlayerRequest, require_csrf

router = Router(tags=["people"])


def _me(user: User) -> outgoing.Json:
    return {"player": {"id": user.pk, "name": user.name}}


def _new_guest(request: HttpRequest, name: str) -> User:
    limits.GUESTS.spend(visitors.address(request))
    return identity.make_guest(name)


@router.post("/guests", auth=None, response={201: schemas.Guest})
def create_guest(request: HttpRequest, body: incoming.Named) -> HttpResponse:
    """Makes a player from a nickname, and gives their token."""
    user = _new_guest(request, body.name)
    return schemas.answer({"token": identity.issue_token(user), **_me(user)}, 201)


@router.post("/session", auth=None, response=schemas.Me)
def open_session(request: HttpRequest, body: incoming.NewSession) -> outgoing.Json:
    """For browsers: a new guest, a new name for the present one, or a device link's identity."""
    require_csrf(request)
    user = visitors.cookie_user(request)
    if body.link is not None:
        login(request, user := identity.redeem_device_link(body.link))
    elif body.name is None:
        raise incoming.invalid("name", "Field required")
    elif user is None:
        login(request, user := _new_guest(request, body.name))
    else:
        limits.REQUESTS.spend(user.pk)
        identity.rename(user, body.name)
    return _me(user)


@router.get("/me", response=schemas.Me)
def me(request: PlayerRequest) -> outgoing.Json:
    """Whose token or cookie this is."""
    return _me(request.auth)


@router.post("/device-links", response={201: schemas.DeviceLink})
def create_device_link(request: PlayerRequest, table: str = "") -> HttpResponse:
    """A link that makes another browser this player. It works once, for five minutes."""
    onward = f"?table={text.clean_code(table)}" if table else ""
    if not request.auth.is_guest and visitors.token_user(request):
        raise Refusal("forbidden", _("A token cannot log a device in to an account."))
    secret, expires = identity.make_device_link(request.auth)
    # After the #, the secret reaches no log and no link preview.
    url = f"{visitors.shared_url(request, reverse('device-link'))}{onward}#{secret}"
    qr = segno.make(url, micro=False).svg_data_uri(light="#fff", omitsize=True)
    return schemas.answer({"url": url, "qr": qr, "expires": outgoing.moment(expires)}, 201)
