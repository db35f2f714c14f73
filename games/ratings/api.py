"""What a rated game did to each rating."""

from django.http import HttpRequest
from ninja import Router

from games.ratings import ladder
from games.rooms import lookup
from games.web.answers import Json, Shape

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
