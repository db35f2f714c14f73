"""The solver's tables, and advice from them."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext_noop as _

from games.refusals import Refusal
from games.rooms import play
from games.rooms.protocol import outgoing
from games.rooms.room import Room
from games.scoring import RuleSet
from games.solver import advice, bots
from games.solver.cache import Tables
from games.solver.table import Table


@cache
def _tables(folder: Path) -> Tables:
    return Tables(folder)


def table(rules: RuleSet) -> Table:
    """Waits for the build if need be, so never call it from the writer before it is ready."""
    return _tables(settings.TABLE_DIR).wait(rules)


def table_if_ready(rules: RuleSet) -> Table | None:
    """Starts the build if need be."""
    return _tables(settings.TABLE_DIR).ready(rules)


def advise(
    rules: RuleSet, card: Mapping[str, int], dice: Sequence[int], rolls_left: int
) -> outgoing.Json:
    card = advice.check_card(rules, card)
    options = advice.advise(table(rules), card, tuple(dice), rolls_left)
    return {
        "options": [{"move": outgoing.move(best.move), "value": best.value} for best in options],
        "points": rules.options(card, tuple(dice)),
    }


def hint(user_id: int, room: Room) -> outgoing.Json:
    mine = room.require_seats(user_id)
    if not room.options.hints:
        raise Refusal("forbidden", _("Hints are off in this game."))
    turn = play.require_turn(room, mine, room.seq)
    if not turn.dice:
        raise Refusal("roll_first")
    card = room.seats[turn.seat].sheet.card
    return {"seq": room.seq, **advise(room.rules, card, turn.dice, turn.rolls_left)}


def bot_levels(solved: Table) -> list[outgoing.Json]:
    return [{"level": level, "average": bots.average(solved, level)} for level in bots.LEVELS]
