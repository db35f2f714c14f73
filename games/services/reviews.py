"""Luck against skill in a finished game."""

from games import store
from games.refusals import Refusal
from games.room import FINISHED, Room
from games.services import solving
from games.solver.review import SeatReview, review


def seat_reviews(room: Room) -> list[SeatReview]:
    """Waits for the solver's table if need be, so never call it from the writer."""
    if room.status != FINISHED:
        raise Refusal("not_finished")
    moves = [played for played, _ in store.moves(room)]
    return review(solving.table(room.rules), len(room.seats), moves)
