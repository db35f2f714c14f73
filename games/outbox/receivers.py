from typing import Any

from django.dispatch import receiver

from games import signals
from games.models import User


@receiver(signals.person_deleted)
def delete_notices(user: User, **kwargs: Any) -> None:
    user.notices.all().delete()
