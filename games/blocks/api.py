"""Blocking players."""

from django.http import HttpResponse
from ninja import Router

from games.blocks import blocklist
from games.web import answers
from games.web.answers import Json, Person, Shape
from games.web.auth import PlayerRequest
from games.web.bodies import Id

router = Router(tags=["people"])


class Blocks(Shape):
    players: list[Person]


@router.get("/blocks", response=Blocks)
def list_blocks(request: PlayerRequest) -> Json:
    """Whom the caller has blocked."""
    return {"players": blocklist.of(request.auth)}


@router.put("/blocks/{player}", response={204: None})
def block(request: PlayerRequest, player: Id) -> HttpResponse:
    """Hides their chat and invitations, and keeps them out of the caller's rooms and matches."""
    blocklist.add(request.auth, player)
    return answers.nothing()


@router.delete("/blocks/{player}", response={204: None})
def unblock(request: PlayerRequest, player: Id) -> HttpResponse:
    """Lifts a block, if there is one."""
    blocklist.lift(request.auth, player)
    return answers.nothing()
