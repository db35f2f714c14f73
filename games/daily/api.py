"""Entering the daily challenge."""

from django.http import HttpResponse
from ninja import Router

from games.daily import challenge
from games.rooms import schemas
from games.rooms.protocol import incoming
from games.web.auth import PlayerRequest

router = Router(tags=["competition"])


@router.post("/daily", response=schemas.Snapshot)
def enter_daily(request: PlayerRequest, body: incoming.Start = incoming.NO_ENTROPY) -> HttpResponse:
    """The caller's game in today's challenge, started on the first call. `entropy` is ignored."""
    return schemas.snapshot(challenge.enter(request.auth))
