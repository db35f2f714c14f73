"""The calculator, for people with real dice."""

from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from games import scoring
from games.analysis.position import Position, read
from games.engine.state import Score
from games.rooms import solver_tables, words
from games.rooms.protocol import variants
from games.runtime import limits
from games.solver.advice import advise
from games.solver.estimate import estimate
from games.solver.solve import is_solvable
from games.web import answers, visitors

MOVES_SHOWN = 4


@require_safe
def calculator(request: HttpRequest) -> HttpResponse:
    limits.SOLVER_CALLS.spend(visitors.address(request))
    position, problems = read(request.GET)
    context = {
        **_form(position),
        **({} if problems else _advice(position, visitors.address(request))),
        "link": visitors.shared_url(request, f"{reverse('calculator')}?{position.query}"),
        "errors": dict.fromkeys(answers.error(problem)["message"] for problem in problems),
    }
    status = HTTPStatus.BAD_REQUEST if problems else HTTPStatus.OK
    return render(request, "analysis/calculator.html", context, status=status)


def _form(position: Position) -> dict[str, Any]:
    rules = position.rules
    return {
        "position": position,
        "variants": variants.every(),
        "variant": variants.described(rules),
        "faces": scoring.FACES,
        "rolls": range(rules.most_rolls)[::-1],
        "card": [
            {
                "id": category,
                "label": gettext(box.label),
                "points": position.card.get(category),
                "payable": rules.payable(category),
            }
            for category, box in rules.boxes.items()
        ],
    }


def _advice(position: Position, address: str) -> dict[str, Any]:
    """Until the solver's table is built, only what the boxes pay."""
    rules, dice, rolls_left, card = position
    table = solver_tables.if_ready(rules, address) if is_solvable(rules) else estimate(rules)
    options = advise(table, card, dice, rolls_left) if table else []
    costs = {move: options[0].value - value for move, value in options}
    return {
        "to_come": options[0].value if options else None,
        "moves": [
            (words.shown(move, rules, card, dice), cost)
            for move, cost in list(costs.items())[:MOVES_SHOWN]
        ],
        "pays": [
            (gettext(rules.boxes[category].label), points, costs.get(Score(category)))
            for category, points in rules.options(card, dice).items()
        ],
        "joker_bonus": rules.joker_bonus_for(card, dice),
    }
