"""Ratings, the daily challenge and quick match."""

from typing import Literal

from django.http import HttpRequest, HttpResponse
from ninja import Router

from games import visitors
from games.api import schemas
from games.api.auth import PlayerRequest
from games.api.rooms import NO_ENTROPY
from games.protocol import incoming, outgoing
from games.services import limits
from games.services.community import daily, matching, ratings

router = Router()


class Wish(incoming.Form):
    variant: incoming.Variant = incoming.DEFAULTS.variant


class Search(schemas.Shape):
    status: Literal["idle", "waiting", "matched"]
    offer_bot: bool
    other_variants: list[str]
    game: schemas.Snapshot | None


class SeatRating(schemas.Shape):
    seat: int
    rating: float
    gain: float


class Ratings(schemas.Shape):
    players: list[SeatRating]


USUAL_WISH = Wish()


def _answer(search: matching.Search) -> HttpResponse:
    status = "matched" if search.room else "waiting" if search.waiting else "idle"
    game = search.room and outgoing.snapshot(search.room)
    offers = {"offer_bot": search.offer_bot, "other_variants": search.other_variants}
    return schemas.answer({"status": status, **offers, "game": game})


@router.get("/games/{code}/ratings", auth=None, response=Ratings)
def get_ratings(request: HttpRequest, code: str) -> outgoing.Json:
    """What a rated game did to each rating. Empty until it ends, and once it is voided."""
    changes = ratings.changes_in(visitors.find_room(request, code).pk)
    return {
        "players": [{"seat": c.result.seat, "rating": c.after, "gain": c.gain} for c in changes]
    }


@router.post("/daily", response=schemas.Snapshot)
def enter_daily(request: PlayerRequest, body: incoming.Start = NO_ENTROPY) -> HttpResponse:
    """The caller's game in today's challenge, started on the first call. `entropy` is ignored."""
    return schemas.snapshot(daily.enter(request.auth))


@router.post("/quick-match", response=Search)
def enter_queue(request: PlayerRequest, body: Wish = USUAL_WISH) -> HttpResponse:
    """Starts looking for an opponent."""
    limits.spend_on_room(request.auth.pk, visitors.address(request))
    return _answer(matching.enter(request.auth, body.variant))


@router.post("/quick-match/poll", response=Search)
def poll_queue(request: PlayerRequest) -> HttpResponse:
    """Call it every second or two: nobody is matched with a caller who has gone quiet."""
    return _answer(matching.poll(request.auth))


@router.post("/quick-match/bot", response=Search)
def play_bot_instead(request: PlayerRequest) -> HttpResponse:
    """Leaves the queue for a game against a bot."""
    return _answer(matching.play_bot(request.auth))


@router.delete("/quick-match", response=Search)
def leave_queue(request: PlayerRequest) -> HttpResponse:
    """Gives the game, if a match came first."""
    return _answer(matching.leave(request.auth))
