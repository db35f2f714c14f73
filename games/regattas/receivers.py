from datetime import datetime, timedelta
from typing import Any

from django.db.models import F, Q, QuerySet
from django.dispatch import receiver
from django.utils.translation import gettext_noop as _

from games import signals
from games.engine.status import FINISHED, WAITING
from games.models import Entrant, Leg, Regatta, User
from games.regattas import entrants, lifecycle, rounds, store
from games.rooms.room import LEFT, STAFF, Room
from games.text import ANONYMOUS
from games.web.answers import Json

SECOND_ENTRY = _("Where your account was in a regatta too, the guest’s entry is given up.")


@receiver(signals.round_scored)
def close_round_if_last(room: Room, **kwargs: Any) -> None:
    if room.regatta and not rounds.thinking(room.regatta).exists():
        rounds.go_on(room.regatta)


@receiver(signals.game_ended)
def end_leg(room: Room, **kwargs: Any) -> None:
    if not room.regatta:
        return
    leg = Leg.objects.filter(game_id=room.pk)
    if room.status == FINISHED and not room.open_round:
        leg.update(total=room.seats[0].sheet.total)
    elif room.ending in (LEFT, STAFF):
        _withdraw(Entrant.objects.filter(pk__in=leg.values("entrant")))
    close_round_if_last(room)


@receiver(signals.clocks_shifted)
def shift_clocks(by: timedelta, last_beat: datetime, **kwargs: Any) -> None:
    """One that is open for hours follows the calendar: its seed may already have been shown."""
    counting = Regatta.objects.filter(Q(open_hours=None) | Q(status=WAITING), ended_at=None)
    if by < timedelta():  # What was set since the jump is right already.
        jump = last_beat + by / 2
        counting = counting.filter(Q(deadline__gt=jump) | Q(due_at__gt=jump))
    counting.update(deadline=F("deadline") + by, due_at=F("due_at") + by, version=F("version") + 1)


@receiver(signals.person_banned)
@receiver(signals.person_deleted)
def leave_everything(user: User, **kwargs: Any) -> None:
    """A regatta that has started runs on without its organiser."""
    _withdraw(Entrant.objects.filter(user=user))
    for code in user.regattas.filter(status=WAITING).values_list("code", flat=True):
        lifecycle.call_off(code)


@receiver(signals.person_renamed)
def rename(user: User, name: str, **kwargs: Any) -> None:
    _rename(user.entrants.filter(name=user.name), name)


@receiver(signals.program_declared)
def mark_program(user: User, **kwargs: Any) -> None:
    store.touch(Regatta.objects.filter(entrants__user=user))


@receiver(signals.words_erased)
def erase_names(user: User, **kwargs: Any) -> None:
    _rename(user.entrants.all(), ANONYMOUS)
    user.regattas.update(name="", version=F("version") + 1)


@receiver(signals.guest_merged)
def move_entries(guest: User, account: User, **kwargs: Any) -> str | None:
    """Where both had entered, the account's entry counts."""
    doubled = guest.entrants.filter(regatta__in=account.entrants.values("regatta"))
    was_doubled = doubled.exists()
    _withdraw(doubled)
    _rename(doubled, ANONYMOUS)  # Deleting the account later would not reach these.
    store.touch(Regatta.objects.filter(entrants__user=guest))
    guest.entrants.exclude(pk__in=doubled).update(user=account)
    guest.regattas.update(organiser=account, version=F("version") + 1)
    return SECOND_ENTRY if was_doubled else None


@receiver(signals.export_requested)
def export_regattas(user: User, **kwargs: Any) -> Json:
    entered = user.entrants.order_by("pk").select_related("regatta").prefetch_related("legs__game")
    return {
        "regattas_organised": list(user.regattas.order_by("pk").values("code", "name", "status")),
        "regattas": [
            {
                "code": entrant.regatta.code,
                "name": entrant.name,
                "left": entrant.left,
                "removed": entrant.removed,
                "races": [
                    {"race": leg.race, "game": leg.game.code, "total": leg.total}
                    for leg in entrant.legs.all()
                ],
            }
            for entrant in entered
        ],
    }


def _withdraw(leaving: QuerySet[Entrant]) -> None:
    running = leaving.filter(left=False, regatta__ended_at=None).select_related("regatta")
    for entrant in running.order_by("regatta"):
        entrants.withdraw(store.held(entrant.regatta.code), entrant)


def _rename(renamed: QuerySet[Entrant], name: str) -> None:
    store.touch(Regatta.objects.filter(pk__in=renamed.values("regatta")))
    renamed.update(name=name)
