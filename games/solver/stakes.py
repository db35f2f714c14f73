"""A whole game's winning chances, and what was at stake in each decision."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from games.engine.state import Move, Played, State
from games.engine.turns import replay
from games.scoring import Dice
from games.solver.chances import Race
from games.solver.table import Table


class Stake(NamedTuple):
    """The mover's chance after each of three moves."""

    seat: int
    played: float
    for_average: float
    to_win: float
    best: Move  # The best to win: the move played, where nothing was better.
    exact: bool


class GameChances(NamedTuple):
    by_seq: list[list[float]]  # From 0, and then by seat.
    stakes: dict[int, Stake]  # By the `seq` of each decision, as in a review.


def game_chances(
    table: Table, seats: int, moves: Sequence[Played], leavers: Collection[int] = ()
) -> GameChances:
    """The moves do not say when a seat left, so it has no chance after its last own move."""
    last_own = {played.seat: played.seq for played in moves if not played.auto}
    state = State.opening(table.rules, seats)
    race = Race(table, state.sheets)
    by_seq, stakes = [race.chances()], {}
    for played in moves:
        if state.turn and state.turn.dice:
            stakes[played.seq] = _stake(race, played, state.turn.dice, state.turn.rolls_left)
        state, _ = replay(state, played)
        if state.turn and state.turn.dice:
            by_seq.append(race.chances(state.turn.dice, state.turn.rolls_left))
        else:
            left = [
                seat for seat in leavers if last_own.get(seat, 0) < played.seq or not state.turn
            ]
            race = Race(table, state.sheets, left)
            by_seq.append(race.chances())
    return GameChances(by_seq, stakes)


def _stake(race: Race, played: Played, dice: Dice, rolls_left: int) -> Stake:
    best = race.options(dice, rolls_left)[0]
    chance = race.chance_after(played.move, dice, rolls_left)
    for_average = race.for_average(dice, rolls_left).chance
    better = best.move if best.chance > chance else played.move
    return Stake(played.seat, chance, for_average, best.chance, better, race.exact)
