"""Makes up for events that never reached this process: Redis was down, or a command made them."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.utils import timezone

from games import broadcast, store
from games.broadcast import EVERYONE, GONE, RECHECK, Event, hub
from games.models import User
from games.refusals import Refusal

CLOCK_SLACK = timedelta(seconds=5)  # For slow commits, and machines whose clocks differ.

_revocations_seen_until: datetime = timezone.now()


def resend_snapshots() -> None:
    sent = {code: version for code, version in hub.versions().items() if version}
    stored = store.versions(sent)
    sent_since = hub.versions()
    for code in sent:
        if code not in stored:
            hub.deliver_soon(code, Event(GONE))
        elif stored[code] > sent_since.get(code, stored[code]):
            with suppress(Refusal):
                hub.deliver_soon(code, broadcast.state(store.read(code)))


def recheck_revoked() -> None:
    global _revocations_seen_until
    now = timezone.now()
    revoked = User.objects.filter(revoked_at__gte=_revocations_seen_until - CLOCK_SLACK)
    if users := tuple(revoked.values_list("pk", flat=True)):
        hub.deliver_soon(EVERYONE, Event(RECHECK, users=users))
    _revocations_seen_until = now
