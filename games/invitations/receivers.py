from typing import Any

from django.db.models import Q
from django.dispatch import receiver

from games import signals
from games.models import Invitation, User
from games.rooms.room import Room
from games.web.answers import Json


@receiver(signals.room_joined)
def take_invitation(room: Room, user: User, **kwargs: Any) -> None:
    user.invitations.filter(game=room.pk).delete()


@receiver(signals.guest_merged)
def move_invitations(guest: User, account: User, **kwargs: Any) -> None:
    """Where the account has one for the same room, that one counts."""
    received = guest.invitations.exclude(sender=account)
    received.exclude(game__in=account.invitations.values("game")).update(user=account)
    sent = guest.invitations_sent.exclude(user=account)
    sent.exclude(game__in=account.invitations_sent.values("game")).update(sender=account)
    delete_invitations(guest)


@receiver(signals.person_deleted)
def delete_invitations(user: User, **kwargs: Any) -> None:
    Invitation.objects.filter(Q(user=user) | Q(sender=user)).delete()


@receiver(signals.export_requested)
def export_invitations(user: User, **kwargs: Any) -> Json:
    theirs = Invitation.objects.filter(Q(user=user) | Q(sender=user)).order_by("pk")
    rows = theirs.values_list("game__code", "sender", "user", "declined", "at")
    names = ("game", "from", "to", "declined", "at")
    return {"invitations": [dict(zip(names, row, strict=True)) for row in rows]}
