"""A score pad's moves. Anyone seated may write or erase any seat's boxes."""

from collections.abc import Callable

from django.utils.translation import gettext_noop as _

from games.engine import pad
from games.refusals import Refusal
from games.rooms import store
from games.rooms.protocol import incoming
from games.rooms.room import Room, last_change
from games.web import bodies

MOST_CHANGES = 2000  # Eight full cards of Maxi Yatzy take 160.


def prepared(room: Room, sent: incoming.PadMove) -> Callable[[list[int]], store.Change]:
    """Checks the move's form, and gives what makes it for someone with these seats."""
    seat, category = checked_seat(room, sent.seat), incoming.category(room.rules, sent.category)
    dice = (
        incoming.dice(room.rules, sent.dice)
        if isinstance(sent, incoming.WriteMove) and sent.dice is not None
        else ()
    )

    def make(mine: list[int]) -> store.Change:
        if room.seq >= MOST_CHANGES and isinstance(sent, incoming.EraseMove):
            raise Refusal("forbidden", _("This pad has been corrected too often to go on erasing."))
        if isinstance(sent, incoming.WriteMove):
            state, written = pad.write(room.state, seat, category, sent.points, dice)
        else:
            state, written = pad.erase(room.state, seat, category)
        written = written._replace(by=room.own_among(mine))
        after = room.with_seats([seat], sheet=state.sheets[seat]).with_seats(mine, ready=True)
        return store.Change(after._replace(seq=state.seq, last_score=last_change(written)), written)

    return make


def checked_seat(room: Room, seat: int) -> int:
    if seat not in range(len(room.seats)):
        raise bodies.invalid("seat", f"use 0 to {len(room.seats) - 1}")
    return seat
