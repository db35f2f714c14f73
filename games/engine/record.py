"""A game's moves as they stand in its JSON record."""

from games.engine.state import Played, Roll

FORMAT = 1


def move_entry(played: Played, at: str) -> dict[str, object]:
    """`at` is the move's time in ISO 8601."""
    move = played.move
    outcome: dict[str, object]
    if isinstance(move, Roll):
        outcome = {"type": "roll", "hold": list(move.hold), "dice": list(played.dice)}
    else:
        outcome = {"type": "score", "category": move.category, "points": played.points}
    return {"seq": played.seq, "seat": played.seat, **outcome, "at": at, "auto": played.auto}
