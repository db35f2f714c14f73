"""Quick match."""

from typing import Literal

from django.http import HttpResponse
from ninja import Router

from games.matchmaking import queue
from games.rooms import schemas
from games.rooms.protocol import incoming, outgoing
from games.runtime import limits
from games.web import answers, visitors
from games.web.answers import Shape
from games.web.auth import PlayerRequest
from games.web.bodies import Form

router = Router(tags=["competition"])


class Wish(Form):
    variant: incoming.Variant = incoming.DEFAULTS.variant


class Search(Shape):
    status: Literal["idle", "waiting", "matched"]
    offer_bot: bool
    other_variants: list[str]
    game: schemas.Snapshot | None


USUAL_WISH = Wish()


def _answer(search: queue.Search) -> HttpResponse:
    status = "matched" if search.room else "waiting" if search.waiting else "idle"
    game = search.room and outgoing.snapshot(search.room)
    offers = {"offer_bot": search.offer_bot, "other_variants": search.other_variants}
    return answers.answer({"status": status, **offers, "game": game})


@router.post("/quick-match", response=Search)
def enter_queue(request: PlayerRequest, body: Wish = USUAL_WISH) -> HttpResponse:
    """Starts looking for an opponent."""
    limits.spend_on_room(request.auth.pk, visitors.address(request))
    return _answer(queue.enter(request.auth, body.variant))


@router.post("/quick-match/poll", response=Search)
def poll_queue(request: PlayerRequest) -> HttpResponse:
    """Call it every second or two: nobody is matched with a caller who has gone quiet."""
    return _answer(queue.poll(request.auth))


@router.post("/quick-match/bot", response=Search)
def play_bot_instead(request: PlayerRequest) -> HttpResponse:
    """Leaves the queue for a game against a bot."""
    return _answer(queue.play_bot(request.auth))


@router.delete("/quick-match", response=Search)
def leave_queue(request: PlayerRequest) -> HttpResponse:
    """Gives the game, if a match came first."""
    return _answer(queue.leave(request.auth))
