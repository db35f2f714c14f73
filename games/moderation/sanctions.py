"""What staff may do to games and people."""

from games.accounts import identity
from games.models import Game, User
from games.refusals import Refusal
from games.rooms import seating, store
from games.rooms.changes import change
from games.rooms.room import ABANDONED, PLAYING, WAITING, Room
from games.runtime.writer import writes


@writes
def end_game(code: str) -> Room:
    return change(code, lambda room: room if room.ended else room._replace(status=ABANDONED))


@writes
def delete_game(code: str) -> None:
    store.delete(code)


@writes
def remove_player(code: str, player_pk: int) -> Room:
    def decide(room: Room) -> Room:
        if room.ended:
            raise Refusal("not_playing")
        for at, seat in enumerate(room.seats):
            if seat.pk == player_pk and not seat.left:
                return seating.expelled(room, at)
        return room

    return change(code, decide)


@writes
def ban(user: User) -> None:
    User.objects.filter(pk=user.pk).update(banned=True)
    leave_everything(user)
    identity.recheck_sockets(user.pk)


@writes
def unban(user: User) -> None:
    User.objects.filter(pk=user.pk).update(banned=False)


def leave_everything(user: User) -> None:
    def decide(room: Room) -> Room:
        mine = room.seats_of(user.pk)
        return seating.vacated(room, mine) if mine and not room.ended else room

    games = Game.objects.filter(status__in=[WAITING, PLAYING], players__user=user)
    for code in sorted(set(games.values_list("code", flat=True))):
        change(code, decide)
