"""Rule sets and scoring."""

from django.http import HttpRequest
from ninja import Router

from games import scoring
from games.rooms.protocol import incoming, variants
from games.rooms.protocol.incoming import DEFAULTS, Category, Faces, Variant
from games.web.answers import Json, Shape
from games.web.bodies import Form

router = Router(tags=["scoring and advice"])


class ScoreQuestion(Form):
    dice: Faces
    category: Category
    variant: Variant = DEFAULTS.variant


class Points(Shape):
    points: int


@router.get("/variants", auth=None)
def list_variants(request: HttpRequest) -> Json:
    """Every rule set and its boxes, in the caller's language."""
    return {"variants": variants.every()}


@router.post("/score", auth=None, response=Points)
def score(request: HttpRequest, body: ScoreQuestion) -> Json:
    """What the dice pay in a box."""
    rules = scoring.rule_set(body.variant)
    dice, category = incoming.dice(rules, body.dice), incoming.category(rules, body.category)
    return {"points": scoring.score(dice, category, body.variant)}
