"""A finished game's review: luck against skill, and the decisions that cost most."""

from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.analysis import reviews
from games.analysis.position import Position
from games.engine.status import ABANDONED
from games.refusals import Refusal
from games.rooms import lookup, solver_tables, words
from games.rooms.protocol import outgoing, variants
from games.rooms.room import Room
from games.runtime import limits, slices
from games.scoring import RuleSet
from games.solver.review import Decision, SeatReview
from games.web import charts, visitors
from games.web.charts import gauge

DECISIONS_SHOWN = 6


@require_safe
def review(request: HttpRequest, code: str) -> HttpResponse:
    room = lookup.for_visitor(request, code)
    if room.status == ABANDONED or not reviews.has_review(room):
        return redirect("replay", room.code)
    if not room.ended:
        raise Refusal("not_finished")
    context: dict[str, Any] = {
        "game": outgoing.snapshot(room),
        "outcome": words.outcome(room),
        "totals": words.totals(room),
    }
    if solver_tables.if_ready(room.rules, visitors.address(request)) is None:
        return render(request, "analysis/review.html", context, status=HTTPStatus.ACCEPTED)
    limits.SOLVER_CALLS.spend(visitors.address(request))
    with slices.giving_way():
        return render(request, "analysis/review.html", context | _findings(request, room))


def _findings(request: HttpRequest, room: Room) -> dict[str, Any]:
    seats, names = reviews.seat_reviews(room), words.seat_names(room)
    user = visitors.cookie_user(request)
    mine = [at for at, seat in enumerate(room.seats) if user and seat.user_id == user.pk]
    players = [
        _player(room, seat, names[seat.seat], is_you=mine == [seat.seat])
        for seat in sorted(seats, key=lambda seat: (seat.seat not in mine, -seat.total))
    ]
    return {
        "players": players,
        "chart": _chart(room, seats, names),
        "variant": variants.described(room.rules),
    }


def _player(room: Room, seat: SeatReview, name: str, is_you: bool) -> dict[str, Any]:
    own = [made for made in seat.decisions if not made.auto]
    split = reviews.split(seat)
    mistakes = sorted((made for made in own if made.loss), key=lambda made: -made.loss)
    return {
        "colour": room.seats[seat.seat].colour,
        "name": name,
        "is_you": is_you,
        "total": seat.total,
        **split._asdict(),
        "luck": words.signed(split.luck),
        "luckier_than": min(99, max(1, round(seat.luck_percentile))),
        "luck_range": [words.signed(end) for end in seat.luck_range],
        "gauge": gauge(seat.luck, *seat.luck_range),
        "accuracy": reviews.own_accuracy(seat),
        "automatic": len(seat.decisions) - len(own),
        "decisions": len(own),
        "best_decisions": len(own) - len(mistakes),
        "mistakes": [_mistake(room.rules, made) for made in mistakes[:DECISIONS_SHOWN]],
        "more_mistakes": len(mistakes) > DECISIONS_SHOWN,
    }


def _mistake(rules: RuleSet, made: Decision) -> dict[str, Any]:
    card, dice = made.card, made.dice
    return {
        "seq": made.seq,
        "round": len(card) + 1,
        "loss": made.loss,
        "played": words.shown(made.played, rules, card, dice),
        "best": words.shown(made.best, rules, card, dice),
        "question": {
            "variant": rules.id,
            "house_rules": rules.house_rules,
            "card": card,
            "dice": dice,
            "rolls_left": made.rolls_left,
        },
        "query": Position(rules, dice, made.rolls_left, card).query,
    }


def _chart(room: Room, seats: list[SeatReview], names: list[str]) -> charts.Chart:
    par = seats[0].par
    return charts.line_chart(
        _("Expected final score, move by move"),
        _("Move"),
        [str(seq) for seq in range(len(seats[0].expected) + 1)],
        [
            charts.Series(names[seat.seat], [par, *seat.expected], room.seats[seat.seat].colour)
            for seat in seats
        ],
        baseline=(_("Par"), par),
    )
