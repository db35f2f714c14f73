"""Rule sets and scoring."""

from django.http import HttpRequest
from ninja import Router

from games import scoring
from games.rooms.protocol import incoming, outgoing
from games.rooms.protocol.incoming import DEFAULTS, Category, FiveDice, Variant
from games.web.answers import Json, Shape
from games.web.bodies import Form

router = Router(tags=["scoring and advice"])


class ScoreQuestion(Form):
    dice: FiveDice
    category: Category
    variant: Variant = DEFAULTS.variant


class Points(Shape):
    points: int


@router.get("/variants", auth=None)
def list_variants(request: HttpRequest) -> Json:
    """Every rule set and its boxes, in the caller's language."""
    return {"variants": outgoing.variants()}


@router.post("/score", auth=None, response=Points)
def score(request: HttpRequest, body: ScoreQuestion) -> Json:
    """What five dice pay in a box."""
    category = incoming.category(scoring.rule_set(body.variant), body.category)
    return {"points": scoring.score(body.dice, category, body.variant)}
