"""Advice, hints, the bots' averages, and the review of a finished game."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from ninja import Router

from games import scoring
from games.analysis import reviews
from games.rooms import schemas, solver_tables
from games.rooms.api import find
from games.rooms.protocol import incoming, outgoing
from games.runtime import limits
from games.web import visitors
from games.web.auth import PlayerRequest

router = Router(tags=["scoring and advice"])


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


@router.get(
    "/games/{code}/review",
    auth=None,
    response=Review,
    tags=["games"],
    operation_id="games_api_reviews_get_review",
)
def get_review(request: HttpRequest, code: str) -> HttpResponse:
    """Luck against skill in a finished game: `total = par + luck + skill`."""
    room = visitors.find_room(request, code)
    limits.SOLVER_CALLS.spend(visitors.address(request))
    return schemas.answer(reviews.as_json(room))


@router.get("/bots", auth=None)
def list_bots(
    request: HttpRequest, variant: incoming.Variant = scoring.CLASSIC.id
) -> outgoing.Json:
    """Each level's average score in a rule set."""
    limits.SOLVER_CALLS.spend(visitors.address(request))
    return {"bots": solver_tables.bot_levels(solver_tables.table(scoring.rule_set(variant)))}


@router.post("/advice", auth=None, response=schemas.Advice)
def advise(request: HttpRequest, body: incoming.AdviceQuestion) -> HttpResponse:
    """Every legal move in a position, best first."""
    limits.SOLVER_CALLS.spend(visitors.address(request))
    rules = scoring.rule_set(body.variant)
    return schemas.answer(solver_tables.advise(rules, body.card, body.dice, body.rolls_left))


@router.get("/games/{code}/hint", response=schemas.Hint)
def hint(request: PlayerRequest, code: str) -> HttpResponse:
    """Advice for the caller's turn, where hints are on."""
    return schemas.answer(solver_tables.hint(request.auth.pk, find(request, code)))
