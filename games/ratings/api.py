"""What a rated game did to each rating."""

from django.http import HttpRequest
from ninja import Router

from games.ratings import ladder
from games.rooms import lookup
from games.web.answers import Json, Shape
from games.web.auth import PlayerRequest

router = Router(tags=["competition"])


class SeatRating(Shape):
    seat: int
    rating: float
    gain: float


class Ratings(Shape):
    players: list[SeatRating]


@router.get("/games/{code}/ratings", auth=None, response=Ratings)
def get_ratings(request: HttpRequest, code: str) -> Json:
    """What a rated game did to each rating. Empty until it ends, and once it is voided."""
    changes = ladder.changes_in(lookup.for_visitor(request, code).pk)
    return {
        "players": [{"seat": c.result.seat, "rating": c.after, "gain": c.gain} for c in changes]
    }


class Cost(Shape):
    points: float


@router.get("/games/{code}/leaving-cost", response=Cost)
def get_leaving_cost(request: PlayerRequest, code: str) -> Json:
    """About what leaving now would take off the caller's rating; 0 where nothing is at stake."""
    room = lookup.for_player(request, code)
    room.require_seats(request.auth.pk)
    at_stake = room.options.rated and room.turn and not room.unopposed
    return {"points": ladder.leaving_cost(room, request.auth.pk) if at_stake else 0}
