"""The best moves in a position, and what each bot averages."""

from collections.abc import Mapping, Sequence

from django.utils.translation import gettext_noop as _

from games.refusals import Refusal
from games.rooms import play, solver_tables
from games.rooms.protocol import outgoing
from games.rooms.room import Room
from games.scoring import RuleSet
from games.solver import advice, bots
from games.solver.table import Table
from games.web.answers import Json


def advise(rules: RuleSet, card: Mapping[str, int], dice: Sequence[int], rolls_left: int) -> Json:
    card = advice.check_card(rules, card)
    options = advice.advise(solver_tables.wait_for(rules), card, tuple(dice), rolls_left)
    return {
        "options": [{"move": outgoing.move(best.move), "value": best.value} for best in options],
        "points": rules.options(card, tuple(dice)),
    }


def hint(user_id: int, room: Room) -> Json:
    mine = room.require_seats(user_id)
    if not room.options.hints:
        raise Refusal("forbidden", _("Hints are off in this game."))
    turn = play.require_turn(room, mine, room.seq)
    if not turn.dice:
        raise Refusal("roll_first")
    card = room.seats[turn.seat].sheet.card
    return {"seq": room.seq, **advise(room.rules, card, turn.dice, turn.rolls_left)}


def bot_levels(solved: Table) -> list[Json]:
    return [{"level": level, "average": bots.average(solved, level)} for level in bots.LEVELS]
