"""Rule sets, scoring and advice."""

from django.http import HttpRequest, HttpResponse
from ninja import Router

from games import scoring, visitors
from games.api import schemas
from games.api.auth import PlayerRequest
from games.api.rooms import find
from games.protocol import incoming, outgoing
from games.services import limits
from games.services.study import solving

router = Router()


@router.get("/variants", auth=None)
def list_variants(request: HttpRequest) -> outgoing.Json:
    """Every rule set and its boxes, in the caller's language."""
    return {"variants": outgoing.variants()}


@router.get("/bots", auth=None)
def list_bots(
    request: HttpRequest, variant: incoming.Variant = scoring.CLASSIC.id
) -> outgoing.Json:
    """Each level's average score in a rule set."""
    limits.SOLVER_CALLS.spend(visitors.address(request))
    return {"bots": solving.bot_levels(solving.table(scoring.rule_set(variant)))}


@router.post("/score", auth=None, response=schemas.Points)
def score(request: HttpRequest, body: incoming.ScoreQuestion) -> outgoing.Json:
    """What five dice pay in a box."""
    category = incoming.category(scoring.rule_set(body.variant), body.category)
    return {"points": scoring.score(body.dice, category, body.variant)}


@router.post("/advice", auth=None, response=schemas.Advice)
def advise(request: HttpRequest, body: incoming.AdviceQuestion) -> HttpResponse:
    """Every legal move in a position, best first."""
    limits.SOLVER_CALLS.spend(visitors.address(request))
    rules = scoring.rule_set(body.variant)
    return schemas.answer(solving.advise(rules, body.card, body.dice, body.rolls_left))


@router.get("/games/{code}/hint", response=schemas.Hint)
def hint(request: PlayerRequest, code: str) -> HttpResponse:
    """Advice for the caller's turn, where hints are on."""
    return schemas.answer(solving.hint(request.auth.pk, find(request, code)))
