from typing import Any

from django.dispatch import receiver

from games import signals
from games.models import User
from games.moderation import sanctions


@receiver(signals.guest_merged)
def carry_ban(guest: User, account: User, **kwargs: Any) -> None:
    if User.objects.filter(pk__in=[guest.pk, account.pk], banned=True).exists():
        sanctions.ban(account)
