"""The review of a finished game."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from ninja import Router

from games import visitors
from games.api import schemas
from games.services import limits
from games.services.study import reviews

router = Router()


class Decision(schemas.Shape):
    seq: int
    loss: float
    best: dict[str, Any]
    auto: bool


class SeatReview(schemas.Shape):
    seat: int
    total: int
    par: float
    luck: float
    skill: float
    accuracy: float | None
    luck_percentile: float
    luck_range: tuple[float, float]
    decisions: list[Decision]
    expected: list[float]


class Review(schemas.Shape):
    players: list[SeatReview]


@router.get("/games/{code}/review", auth=None, response=Review)
def get_review(request: HttpRequest, code: str) -> HttpResponse:
    """Luck against skill in a finished game: `total = par + luck + skill`."""
    room = visitors.find_room(request, code)
    limits.SOLVER_CALLS.spend(visitors.address(request))
    return schemas.answer(reviews.as_json(room))
