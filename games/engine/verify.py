"""Replays a record through the engine, and finds the first thing in it that is not true."""

import re
from typing import NamedTuple

from games.engine import dice
from games.engine.reading import BadRecord, Fields, read
from games.engine.record import FORMAT
from games.engine.state import MAX_SEATS, Played, Roll, Score, State
from games.engine.turns import play, replay
from games.refusals import Refusal
from games.scoring import DICE, RULE_SETS, RuleSet, five_dice

STATUSES = ("waiting", "playing", "finished", "abandoned")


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
    _check_format(record)
    rules = RULE_SETS.get(record.get("variant", str))
    if rules is None:
        raise record.wrong("variant", f"one of {', '.join(RULE_SETS)}")
    status = record.get("status", str)
    if status not in STATUSES:
        raise record.wrong("status", f"one of {', '.join(STATUSES)}")
    seed = _seed(record.object("fairness"))
    players, moves = record.objects("players"), record.objects("moves")
    _check_seats(players, may_be_empty=not moves and status in ("waiting", "abandoned"))
    state = State.opening(rules, len(players))
    for entry in moves:
        state = _check_move(state, entry, players, seed)
    _check_ending(record, state, status, players)
    return Verdict(state, status, dice_checked=seed is not None)


def _check_format(record: Fields) -> None:
    if "format" not in record.values:
        raise BadRecord("the file is not a record: it has no format")
    number = record.get("format", int)
    if number > FORMAT:
        raise BadRecord(f"format {number!s:.20} is newer than this program reads; update Yacht")
    if number != FORMAT:
        raise record.wrong("format", str(FORMAT))


def _seed(fairness: Fields) -> bytes | None:
    if fairness.get("scheme", str) != dice.SCHEME:
        raise fairness.wrong("scheme", f"{dice.SCHEME}, the only dice scheme this program knows")
    commitment = _bytes(fairness, "commitment")
    if fairness.optional("seed", str) is None:
        return None
    seed = _bytes(fairness, "seed")
    if dice.commitment(seed) != commitment.hex():
        raise BadRecord("the seed does not match the commitment")
    return seed


def _bytes(fairness: Fields, name: str) -> bytes:
    digits = fairness.get(name, str)
    if not re.fullmatch("[0-9a-fA-F]{64}", digits):
        raise fairness.wrong(name, "64 hexadecimal digits")
    return bytes.fromhex(digits)


def _check_seats(players: list[Fields], may_be_empty: bool) -> None:
    if len(players) > MAX_SEATS or not (players or may_be_empty):
        raise BadRecord(f"there are {len(players)} players, but a game has 1 to {MAX_SEATS}")
    for seat, player in enumerate(players):
        if player.get("seat", int) != seat:
            raise player.wrong("seat", str(seat))
        entropy = player.optional("entropy", str)
        if entropy and not re.fullmatch(dice.ENTROPY_PATTERN, entropy):
            raise player.wrong("entropy", "up to 64 of A-Z, a-z, 0-9, _ and -")


def _check_move(state: State, entry: Fields, players: list[Fields], seed: bytes | None) -> State:
    claimed, where = _played(entry, state.rules), f"move {state.seq + 1}"
    if state.turn is None:
        raise BadRecord(f"{where} comes after the end of the game")
    if claimed.seq != state.seq + 1:
        raise BadRecord(f"{where} has seq {claimed.seq!s:.20}: a move is missing or out of order")
    if claimed.seat != state.turn.seat:
        raise entry.wrong("seat", f"{state.turn.seat}, whose turn it is at {where}")
    entropy = players[claimed.seat].optional("entropy", str)
    if entropy is None:
        raise players[claimed.seat].wrong("entropy", "text once that seat has rolled")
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


def _played(entry: Fields, rules: RuleSet) -> Played:
    seq, seat, kind = entry.get("seq", int), entry.get("seat", int), entry.get("type", str)
    if kind == "score":
        category = entry.get("category", str)
        if category not in rules.boxes:
            raise entry.wrong("category", f"a box of {rules.name}")
        return Played(seq, seat, Score(category), (), entry.get("points", int))
    if kind != "roll":
        raise entry.wrong("type", "roll or score")
    hold, faces = entry.numbers("hold"), entry.numbers("dice")
    if len(set(hold) & set(range(DICE))) != len(hold):
        raise entry.wrong("hold", "different positions from 0 to 4")
    try:
        return Played(seq, seat, Roll(tuple(hold)), five_dice(faces))
    except ValueError:
        raise entry.wrong("dice", "five faces from 1 to 6") from None


def _check_ending(record: Fields, state: State, status: str, players: list[Fields]) -> None:
    if status == "finished" and state.turn:
        raise BadRecord(f"the game is marked finished, but stops in round {state.turn.round}")
    if status != "finished" and not state.turn:
        raise BadRecord(f"the game is marked {status}, but every card is full")
    if status == "waiting" and state.seq:
        raise BadRecord("the game is marked waiting, but has moves")
    for player, sheet in zip(players, state.sheets, strict=True):
        if player.get("total", int) != sheet.total:
            raise player.wrong("total", f"{sheet.total}, as the moves add up")
    left = [seat for seat, player in enumerate(players) if player.get("left", bool)]
    winners = state.winners(left) if status == "finished" else []
    if record.numbers("winners") != winners:
        raise record.wrong("winners", str(winners))
