"""Rule sets and scoring."""

from django.http import HttpRequest
from ninja import Router

from games import scoring
from games.rooms import schemas
from games.rooms.protocol import incoming, outgoing

router = Router(tags=["scoring and advice"])


@router.get("/variants", auth=None)
def list_variants(request: HttpRequest) -> outgoing.Json:
    """Every rule set and its boxes, in the caller's language."""
    return {"variants": outgoing.variants()}


@router.post("/score", auth=None, response=schemas.Points)
def score(request: HttpRequest, body: incoming.ScoreQuestion) -> outgoing.Json:
    """What five dice pay in a box."""
    category = incoming.category(scoring.rule_set(body.variant), body.category)
    return {"points": scoring.score(body.dice, category, body.variant)}
