"""Plays a game to its end in this process, for tests that are about what comes after it."""

from games.rooms import play, store
from games.rooms.protocol import incoming, outgoing
from games.rooms.store import queries
from tests.clients import next_move


def play_out(code):
    """Moves as `next_move` does, without the cost of a request for each move."""
    room = store.read(code)
    while room.turn:
        queries.remember(room)  # A commit would, but a test's transaction is never committed.
        sent = incoming.MOVE.validate_python(next_move(outgoing.snapshot(room)))
        room = play.move(room.owners[room.turn.seat], code, sent).room
    queries.forget(code)
