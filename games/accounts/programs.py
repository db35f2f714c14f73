"""An account says that it is a program."""

from games.accounts import history
from games.models import Game, User
from games.rooms.room import Room
from games.runtime.writer import writes
from games.signals import program_declared


@writes
def declare(user: User) -> None:
    """Its owner cannot take it back, or a program could earn a rating and then show it off."""
    User.objects.filter(pk=user.pk).update(is_program=True)

    def marked(room: Room) -> Room:
        return room.with_seats(room.seats_of(user.pk), program=True)

    running = Game.objects.filter(players__user=user, ended_at=None)
    history.change_all(history.codes_of(running), marked)
    program_declared.send(User, user=user)
