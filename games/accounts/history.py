"""Rewrites the seats in a person's games, of which there may be thousands."""

from django.db.models import QuerySet

from games.models import Game, Player, User
from games.rooms.changes import Decide, change
from games.rooms.room import Room
from games.runtime.writer import writes
from games.text import ANONYMOUS

GAMES_A_COMMIT = 20


def change_ended(games: QuerySet[Game], decide: Decide) -> None:
    """A few ended games at a time, so that a long history holds up nobody's move. The user still
    exists meanwhile, and after a crash can ask again."""
    codes = codes_of(games.filter(ended_at__isnull=False))
    for start in range(0, len(codes), GAMES_A_COMMIT):
        change_all(codes[start : start + GAMES_A_COMMIT], decide)


@writes
def change_all(codes: list[str], decide: Decide) -> None:
    for code in sorted(set(codes)):
        change(code, decide)


def codes_of(games: QuerySet[Game]) -> list[str]:
    return list(games.values_list("code", flat=True))


def games_naming(user: User) -> QuerySet[Game]:
    seats = Player.objects.filter(user=user).exclude(name=ANONYMOUS)
    return Game.objects.filter(pk__in=seats.values("game"))


def anonymised(user_id: int, room: Room) -> Room:
    theirs = [at for at, seat in enumerate(room.seats) if seat.user_id == user_id]
    return room.with_seats(theirs, name=ANONYMOUS)


@writes
def rename_seats(user: User, name: str) -> None:
    """Where `user` sits under their old name, at tables that may go on: unended games, and the
    last one, which a rematch would copy."""

    def renamed(room: Room) -> Room:
        theirs = [at for at in room.seats_of(user.pk) if room.seats[at].name == user.name]
        return room.with_seats(theirs, name=name) if theirs else room

    if name != user.name:
        games = Game.objects.filter(players__user=user, players__name=user.name).order_by("-pk")
        change_all(codes_of(games.filter(ended_at=None)) + codes_of(games[:1]), renamed)
