"""The ends of an identity: a guest is merged into an account, someone deletes theirs, or staff
erase an abusive name.

The user's row stays, without a name or a way in, since seats in others' games point to it.
"""

import secrets
from functools import partial

from django.contrib.auth.hashers import make_password
from django.db.models import QuerySet

from games.accounts import credentials, identity
from games.models import ChatMessage, Game, Player, User
from games.moderation import sanctions
from games.results import receivers
from games.rooms import chat
from games.rooms.changes import Decide, change
from games.rooms.room import WAITING, Room
from games.runtime.writer import writes
from games.text import ANONYMOUS

GAMES_A_COMMIT = 20


def merge(guest: User, account: User) -> None:
    games = Game.objects.filter(players__user=guest)
    # SQLite cannot look inside a JSON list. The text finds a few too many, which change nothing.
    barred = _codes(Game.objects.filter(removed__icontains=str(guest.pk)))
    hand_over = partial(_handed_over, guest.pk, account.pk)
    _change_history(games, hand_over)
    _finish_merge(guest, account, games, barred, hand_over)


@writes
def _finish_merge(
    guest: User, account: User, games: QuerySet[Game], barred: list[str], hand_over: Decide
) -> None:
    credentials.update_guest(guest, is_active=False)
    _change_all([*_codes(games), *barred], hand_over)
    sanctions.leave_everything(guest)
    ChatMessage.objects.filter(user=guest).update(user=account)
    receivers.merge(guest, account)
    if User.objects.filter(pk__in=[guest.pk, account.pk], banned=True).exists():
        sanctions.ban(account)
    _retire(guest)
    # Deleting the account later would not reach the seats that stayed behind.
    _change_all(_codes(_named_in(guest)), partial(_anonymised, guest.pk))


def _handed_over(guest: int, account: int, room: Room) -> Room:
    theirs = [at for at, seat in enumerate(room.seats) if seat.user_id == guest]
    both_sat = any(seat.user_id == account for seat in room.seats)
    sent_away = room.status == WAITING and account in room.removed
    if theirs and not (both_sat or sent_away):
        room = room.with_seats(theirs, user_id=account)
    if guest in room.removed and account not in room.removed:
        room = room._replace(removed=(*room.removed, account))
    return room


def erase_words(user: User) -> None:
    """Takes someone's name off every seat, and deletes their chat."""
    _change_history(_named_in(user), partial(_anonymised, user.pk))
    _finish_erasure(user)


@writes
def _finish_erasure(user: User) -> None:
    User.objects.filter(pk=user.pk).update(name=ANONYMOUS)
    _change_all(_codes(_named_in(user)), partial(_anonymised, user.pk))
    chat.remove(ChatMessage.objects.filter(user=user))


def delete(user: User) -> None:
    _change_history(_named_in(user), partial(_anonymised, user.pk))
    _finish_deletion(user)


@writes
def _finish_deletion(user: User) -> None:
    _retire(user)
    sanctions.leave_everything(user)
    _finish_erasure(user)
    receivers.forget(user)


def _named_in(user: User) -> QuerySet[Game]:
    seats = Player.objects.filter(user=user).exclude(name=ANONYMOUS)
    return Game.objects.filter(pk__in=seats.values("game"))


def _anonymised(user_id: int, room: Room) -> Room:
    theirs = [at for at, seat in enumerate(room.seats) if seat.user_id == user_id]
    return room.with_seats(theirs, name=ANONYMOUS)


def _retire(user: User) -> None:
    """Saves a blank user over the row, so that no personal field can be overlooked."""
    User(
        pk=user.pk,
        username=f"gone:{secrets.token_hex(12)}",
        password=make_password(None),
        name=ANONYMOUS,
        is_guest=True,
        is_active=False,
    ).save()
    user.groups.clear()
    user.user_permissions.clear()
    identity.revoke_everything(user)


def _change_history(games: QuerySet[Game], decide: Decide) -> None:
    """A few ended games at a time, so that a long history holds up nobody's move. The user still
    exists meanwhile, and after a crash can ask again."""
    codes = _codes(games.filter(ended_at__isnull=False))
    for start in range(0, len(codes), GAMES_A_COMMIT):
        _change_all(codes[start : start + GAMES_A_COMMIT], decide)


@writes
def _change_all(codes: list[str], decide: Decide) -> None:
    for code in sorted(set(codes)):
        change(code, decide)


def _codes(games: QuerySet[Game]) -> list[str]:
    return list(games.values_list("code", flat=True))
