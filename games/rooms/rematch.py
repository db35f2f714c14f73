"""The next game at the same table."""

from django.utils.translation import gettext_noop as _

from games.engine.status import ABANDONED
from games.models import Game, User
from games.refusals import Refusal
from games.rooms import lifecycle, seating, store
from games.rooms.changes import change
from games.rooms.room import Room, Seat
from games.runtime.writer import writes


@writes
def ask(user: User, code: str) -> Room:
    """Opens the rematch, or agrees to the one that someone else has opened."""
    ended = store.read(code)
    ended.require_seats(user.pk)
    if not (ended.ended and ended.started_at):
        raise Refusal("not_finished")
    if ended.daily:
        raise Refusal("forbidden", _("The daily challenge is played once."))
    if (newest := newest_code(ended)) != code:
        return seating.join(user, newest)
    following = _following(ended, user)

    def claim(room: Room) -> Room:
        return room._replace(rematch=following.code) if room.rematch == ended.rematch else room

    if (claimed := change(code, claim).rematch) and claimed != following.code:
        return seating.join(user, claimed)
    return lifecycle.open_room(seating.begun_if_agreed(following))


def newest_code(room: Room) -> str:
    """Where the table is now, passing over rematches that never began."""
    if not room.rematch:
        return room.code
    games = Game.objects.filter(table=room.table).exclude(status=ABANDONED, started_at=None)
    return games.values_list("code", flat=True).latest("pk")


def _following(ended: Room, user: User) -> Room:
    winners = ended.winners
    users = User.objects.filter(pk__in=ended.owners, banned=False, is_active=True)
    staying = set(users.values_list("pk", flat=True))
    order = [*range(1, len(ended.seats)), 0]
    seats = tuple(
        Seat(
            seat.user_id,
            seat.name,
            seat.bot,
            ready=seat.user_id in (None, user.pk),
            earlier_wins=seat.earlier_wins + (at in winners),
        )
        for at in order
        if (seat := ended.seats[at]).bot or ended.owners[at] in staying
    )
    room = lifecycle.new_room(ended.options, seats)._replace(
        table=ended.table, removed=ended.removed
    )
    return room._replace(host=room.seats_of(user.pk)[0])
