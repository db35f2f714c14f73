"""A game's record, which anyone can check."""

from django.utils import timezone

from games.engine import dice
from games.engine.record import FORMAT, move_entry
from games.rooms import store
from games.rooms.room import Room
from games.web import answers
from games.web.answers import Json


def record(room: Room) -> Json:
    return {
        "format": FORMAT,
        "code": room.code,
        "variant": room.options.variant,
        "status": room.status,
        "players": [
            {
                "seat": at,
                "name": seat.name,
                "bot": seat.bot,
                "left": seat.left,
                "entropy": seat.entropy,
                "total": seat.sheet.total,
            }
            for at, seat in enumerate(room.seats)
        ],
        "winners": room.winners,
        "moves": [move_entry(played, answers.moment(at)) for played, at in store.moves(room)],
        "fairness": {
            "scheme": dice.SCHEME,
            "commitment": room.commitment,
            "seed": room.published_seed(timezone.now()),
        },
    }
