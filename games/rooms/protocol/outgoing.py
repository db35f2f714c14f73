"""What clients see. No function here touches a seed."""

from functools import lru_cache

from django.conf import settings
from django.utils import timezone
from django.utils.translation import get_language, gettext

from games import scoring, text
from games.engine.state import MOST_HELD, ROLLS, Move, Roll, Turn
from games.rooms.room import Room
from games.web.answers import Json, moment


def snapshot(room: Room) -> Json:
    state, victors = room.state, room.victors
    labels = text.labels(tuple(seat.name for seat in room.seats))
    return {
        "code": room.code,
        "status": room.status,
        "seq": room.seq,
        "version": room.version,
        "host": room.host,
        **room.options._asdict(),
        "players": [
            {
                "seat": at,
                "id": seat.user_id,
                "name": seat.name,
                "label": labels[at],
                "bot": seat.bot,
                "left": seat.left,
                "auto": seat.auto,
                "ready": seat.ready,
                "colour": seat.colour,
                "wins": seat.earlier_wins + (at in victors),
                "card": seat.sheet.card,
                "upper": scoring.upper_total(seat.sheet.card),
                "bonus": seat.sheet.bonus,
                "total": seat.sheet.total,
            }
            for at, seat in enumerate(room.seats)
        ],
        "turn": _turn(room, room.turn, state.options()) if room.turn else None,
        "last_score": room.last_score,
        "winners": room.winners,
        "walkover": room.unopposed or list(room.walkover),
        "started": room.started_at is not None,
        "ending": room.ending or None,
        "removed": list(room.removed),
        "seat_requests": [
            {"seat": seats[0], "player": asker}
            for owner, asker in room.seat_requests
            if (seats := room.seats_of(owner)) and not room.ended
        ],
        "places": state.places(room.leavers),
        "paused": room.paused,
        "daily": room.daily.isoformat() if room.daily else None,
        "rematch": room.rematch,
        "commitment": room.commitment,
    }


def _turn(room: Room, turn: Turn, options: dict[str, int]) -> Json:
    return {
        "seat": turn.seat,
        "round": turn.round,
        "dice": list(turn.dice),
        "held": list(turn.held),
        "rolls_left": turn.rolls_left,
        "options": options,
        "deadline": moment(room.deadline) if room.deadline else None,
    }


def heartbeat(version: int) -> Json:
    return {"version": version, "now": moment(timezone.now()), "stamp": settings.STATIC_STAMP}


def move(chosen: Move) -> Json:
    if isinstance(chosen, Roll):
        return {"type": "roll", "hold": list(chosen.hold)}
    return {"type": "score", "category": chosen.category}


def variants() -> list[Json]:
    """Every rule set, worded in the active language."""
    return _variants(get_language(), *scoring.RULE_SETS.values())


@lru_cache(maxsize=16)
def _variants(language: str, *rule_sets: scoring.RuleSet) -> list[Json]:
    return [
        {
            "id": rules.id,
            "name": gettext(rules.name),
            "summary": gettext(rules.summary),
            "upper_bonus": rules.upper_bonus,
            "upper_target": rules.upper_target,
            "joker_bonus": rules.joker_bonus,
            "bonus_rule": _bonus_rule(rules),
            "known_as": gettext(rules.known_as) if rules.known_as else "",
            "dice": scoring.DICE,
            "rolls": ROLLS,
            "most_held": MOST_HELD,
            "boxes": [
                {
                    "id": category,
                    "label": gettext(box.label),
                    "rule": gettext(box.rule),
                    "upper": category in scoring.UPPER,
                    "example": list(box.example),
                    "needed": box.needed,
                    "example_points": box.points(box.example),
                }
                for category, box in rules.boxes.items()
            ],
        }
        for rules in rule_sets
    ]


def _bonus_rule(rules: scoring.RuleSet) -> str:
    """Empty for a rule set without bonuses."""
    sentences = [
        rules.upper_bonus
        and gettext("Reach %(target)s in Ones to Sixes for a bonus of %(bonus)s."),
        rules.joker_bonus and gettext("After a Yacht worth 50, each further Yacht adds %(joker)s."),
    ]
    values = {"target": rules.upper_target, "bonus": rules.upper_bonus, "joker": rules.joker_bonus}
    return " ".join(sentence % values for sentence in sentences if sentence)
