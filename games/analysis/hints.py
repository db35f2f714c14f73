"""The best moves in a position, and what each bot averages."""

from games.analysis import chances
from games.engine.state import Turn
from games.refusals import Refusal
from games.rooms import play, solver_tables
from games.rooms.protocol import outgoing
from games.rooms.room import Room
from games.scoring import Card, Dice
from games.solver import advice, bots
from games.solver.table import Forecast, Table
from games.web.answers import Json


def advise(forecast: Forecast, card: Card, dice: Dice, rolls_left: int) -> Json:
    options = advice.advise(forecast, card, dice, rolls_left)
    return {
        "options": [{"move": outgoing.move(best.move), "value": best.value} for best in options],
        "points": forecast.rules.options(card, dice),
        "exact": isinstance(forecast, Table),
    }


def hint(user_id: int, room: Room, address: str) -> Json:
    mine = room.require_seats(user_id)
    chances.require_hints(room)
    play.require_current(room, room.seq)
    turn = play.require_turn(room, mine)
    if not turn.dice:
        raise Refusal("roll_first")
    card = room.seats[turn.seat].sheet.card
    forecast = solver_tables.best_forecast(room.rules, address)
    return {
        "seq": room.seq,
        **advise(forecast, card, turn.dice, turn.rolls_left),
        "to_win": _to_win(forecast, room, turn) if isinstance(forecast, Table) else None,
    }


def _to_win(table: Table, room: Room, turn: Turn) -> Json | None:
    race = chances.race(table, room.state.sheets, room.leavers)
    if not (best := chances.bolder(race, turn.dice, turn.rolls_left)):
        return None
    return {
        "move": outgoing.move(best.move),
        "chance": best.chance,
        "chance_for_average": race.for_average(turn.dice, turn.rolls_left).chance,
        "exact": race.exact,
    }


def bot_levels(forecast: Forecast) -> Json:
    levels = [{"level": level, "average": bots.average(forecast, level)} for level in bots.LEVELS]
    return {"bots": levels, "exact": isinstance(forecast, Table)}
