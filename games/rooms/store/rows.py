"""Translates between a Room and the columns that hold it."""

from collections.abc import Iterable, Sequence
from typing import Any

from games.engine.state import Played, Roll, Sheet, Turn
from games.rooms.room import Options, Room, Seat, SeatRequest

Row = dict[str, Any]

_SAME_IN_GAME = (
    *("code", "table", "version", "status", "host", "seq", "last_score", "commitment"),
    *("start_entropy", "deadline", "due_at", "started_at", "ended_at", "daily", "ending"),
)
_SAME_IN_PLAYER = (
    *("user_id", "name", "left", "auto", "missed", "ready", "earlier_wins", "entropy"),
    *("colour", "was_host"),
)
_TURN = ("turn_seat", "round", "dice", "held", "rolls_left")
_PLAYER = (*_SAME_IN_PLAYER, "id", "bot", "scorecard__boxes", "scorecard__bonus")
JOINED_COLUMNS = (
    *("id", "seed", "removed", "rematch", "walkover", "seat_requests"),
    *(*_SAME_IN_GAME, *Options._fields, *_TURN),
    *(f"players__{column}" for column in _PLAYER),
)


def digits(numbers: Iterable[int]) -> str:
    return "".join(map(str, numbers))


def numbers(digits: str) -> tuple[int, ...]:
    return tuple(map(int, digits))


def turn_columns(turn: Turn | None) -> tuple[int | None, int, str, str, int]:
    if turn is None:
        return None, 0, "", "", 0
    return turn.seat, turn.round, digits(turn.dice), digits(turn.held), turn.rolls_left


def move_columns(played: Played) -> tuple[int, int, str, str, str, int | None, bool]:
    move = played.move
    hold, category = (digits(move.hold), "") if isinstance(move, Roll) else ("", move.category)
    return played.seq, played.seat, hold, digits(played.dice), category, played.points, played.auto


def game_row(room: Room) -> Row:
    return {
        **{column: getattr(room, column) for column in _SAME_IN_GAME},
        **room.options._asdict(),
        **dict(zip(_TURN, turn_columns(room.turn), strict=True)),
        "seed": room.seed.hex(),
        "removed": list(room.removed),
        "rematch": room.rematch or "",
        "walkover": list(room.walkover),
        "seat_requests": [list(request) for request in room.seat_requests],
    }


def player_row(number: int, seat: Seat) -> Row:
    same = {column: getattr(seat, column) for column in _SAME_IN_PLAYER}
    return {**same, "seat": number, "bot": seat.bot or ""}


def room_from(rows: Sequence[Row]) -> Room:
    """From the JOINED_COLUMNS of one game: a row for each seat, in order."""
    game = rows[0]
    seat, round_, dice, held, rolls_left = (game[column] for column in _TURN)
    return Room(
        **{column: game[column] for column in _SAME_IN_GAME},
        pk=game["id"],
        options=Options(*(game[column] for column in Options._fields)),
        seats=tuple(_seat_from(row) for row in rows if row["players__id"]),
        turn=None if seat is None else Turn(seat, round_, numbers(dice), numbers(held), rolls_left),
        seed=bytes.fromhex(game["seed"]),
        removed=tuple(game["removed"]),
        rematch=game["rematch"] or None,
        walkover=tuple(game["walkover"]),
        seat_requests=tuple(SeatRequest(*request) for request in game["seat_requests"]),
    )


def _seat_from(row: Row) -> Seat:
    return Seat(
        **{column: row[f"players__{column}"] for column in _SAME_IN_PLAYER},
        pk=row["players__id"],
        bot=row["players__bot"] or None,
        sheet=Sheet(row["players__scorecard__boxes"] or {}, row["players__scorecard__bonus"] or 0),
    )
