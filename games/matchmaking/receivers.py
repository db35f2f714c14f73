from typing import Any

from django.dispatch import receiver

from games import signals
from games.models import Ticket, User


@receiver(signals.signed_up)
def leave_queue(user: User, **kwargs: Any) -> None:
    """As a guest, they queued for an unrated game."""
    Ticket.objects.filter(user=user, claimed=False).delete()


@receiver(signals.guest_merged)
def leave_queue_as_both(guest: User, account: User, **kwargs: Any) -> None:
    delete_ticket(guest)
    leave_queue(account)


@receiver(signals.program_declared)
@receiver(signals.person_deleted)
def delete_ticket(user: User, **kwargs: Any) -> None:
    Ticket.objects.filter(user=user).delete()
