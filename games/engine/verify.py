"""Replays a record through the engine, and finds the first thing in it that is not true."""

from typing import NamedTuple

from games.engine import dice
from games.engine.reading import (
    BadRecord,
    Entry,
    Fairness,
    Player,
    Record,
    RollEntry,
    read,
    wrong,
    wrong_seat_count,
)
from games.engine.state import Played, Roll, Score, State
from games.engine.status import ABANDONED, FINISHED, WAITING
from games.engine.turns import play, replay
from games.refusals import Refusal
from games.scoring import RULE_SETS


class Verdict(NamedTuple):
    """Of a true record."""

    state: State
    status: str
    dice_checked: bool

    def __str__(self) -> str:
        totals = ", ".join(str(sheet.total) for sheet in self.state.sheets) or "none"
        game = f"{self.state.rules.name}, {self.status}, {self.state.seq} moves, totals {totals}"
        if self.dice_checked:
            return f"Verified: {game}. Every roll follows from the committed seed."
        return (
            f"Moves and points are right: {game}. "
            "The dice cannot be checked yet, because the seed is not published."
        )


def verify(raw: bytes) -> Verdict:
    """Raises BadRecord for anything but a true record."""
    record = read(raw)
    seed = _seed(record.fairness)
    _check_seats(record)
    state = State.opening(RULE_SETS[record.variant], len(record.players))
    for entry in record.moves:
        state = _check_move(state, entry, record.players, seed)
    _check_ending(record, state)
    return Verdict(state, record.status, dice_checked=seed is not None)


def _seed(fairness: Fairness) -> bytes | None:
    if fairness.seed is None:
        return None
    seed = bytes.fromhex(fairness.seed)
    if dice.commitment(seed) != fairness.commitment.lower():
        raise BadRecord("the seed does not match the commitment")
    return seed


def _check_seats(record: Record) -> None:
    if not record.players and (record.moves or record.status not in (WAITING, ABANDONED)):
        raise wrong_seat_count(0)
    for seat, player in enumerate(record.players):
        if player.seat != seat:
            raise wrong(f"players[{seat}].seat", player.seat, str(seat))


def _check_move(state: State, entry: Entry, players: list[Player], seed: bytes | None) -> State:
    claimed, where = _played(entry, state), f"move {state.seq + 1}"
    if state.turn is None:
        raise BadRecord(f"{where} comes after the end of the game")
    if claimed.seq != state.seq + 1:
        raise BadRecord(f"{where} has seq {claimed.seq!s:.20}: a move is missing or out of order")
    if claimed.seat != state.turn.seat:
        raise wrong(
            f"moves[{state.seq}].seat",
            claimed.seat,
            f"{state.turn.seat}, whose turn it is at {where}",
        )
    entropy = players[claimed.seat].entropy
    if entropy is None:
        raise wrong(f"players[{claimed.seat}].entropy", None, "text once that seat has rolled")
    try:
        if seed is None:
            after, true = replay(state, claimed)
        else:
            after, true = play(state, claimed.move, lambda turn: dice.faces(seed, entropy, turn))
    except Refusal as refusal:
        raise BadRecord(f"{where} is not legal ({refusal.code}): {refusal}") from None
    if isinstance(claimed.move, Roll) and claimed.dice != true.dice:
        cause = "the seed and the held dice give" if seed else "the held dice make it"
        raise BadRecord(f"{where} has the dice {list(claimed.dice)}, but {cause} {list(true.dice)}")
    if claimed.points != true.points:
        raise BadRecord(f"{where} has {claimed.points!s:.20} points, but pays {true.points}")
    return after


def _played(entry: Entry, state: State) -> Played:
    if isinstance(entry, RollEntry):
        return Played(entry.seq, entry.seat, Roll(tuple(entry.hold)), tuple(entry.dice))
    if entry.category not in state.rules.boxes:
        raise wrong(f"moves[{state.seq}].category", entry.category, f"a box of {state.rules.name}")
    return Played(entry.seq, entry.seat, Score(entry.category), (), entry.points)


def _check_ending(record: Record, state: State) -> None:
    if record.status == FINISHED and state.turn:
        raise BadRecord(f"the game is marked finished, but stops in round {state.turn.round}")
    if record.status != FINISHED and not state.turn:
        raise BadRecord(f"the game is marked {record.status}, but every card is full")
    if record.status == WAITING and state.seq:
        raise BadRecord("the game is marked waiting, but has moves")
    for player, sheet in zip(record.players, state.sheets, strict=True):
        if player.total != sheet.total:
            path = f"players[{player.seat}].total"
            raise wrong(path, player.total, f"{sheet.total}, as the moves add up")
    left = [player.seat for player in record.players if player.left]
    winners = state.winners(left) if record.status == FINISHED else []
    if record.winners != winners:
        raise wrong("winners", record.winners, str(winners))
