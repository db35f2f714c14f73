"""Makes up for events that never reached this process: Redis was down, or a command made them."""

from contextlib import suppress
from datetime import datetime, timedelta
from itertools import cycle

from django.utils import timezone

from games.models import ChatMessage, User
from games.realtime.layer import hub
from games.refusals import Refusal
from games.rooms import broadcast, chat, store
from games.rooms.broadcast import EVERYONE, GONE, RECHECK, SEATED, Event

SLICES = 10
CLOCK_SLACK = timedelta(seconds=5)  # For slow commits, and machines whose clocks differ.

_slices = cycle(range(SLICES))
_revocations_seen_until: datetime = timezone.now()


def resend_snapshots() -> None:
    """Compares a slice of the rooms at each call, so that moves never wait for all of them."""
    part = next(_slices)
    sent = {
        code: version
        for code, version in hub.versions().items()
        if version and hash(code) % SLICES == part
    }
    stored = store.versions(sent)
    sent_since = hub.versions()
    for code in sent:
        if code not in stored:
            hub.deliver_soon(code, Event(GONE))
        elif stored[code] > sent_since.get(code, stored[code]):
            with suppress(Refusal):
                hub.deliver_soon(code, broadcast.state(store.read(code)))


def resend_talk() -> None:
    """Presence and chat have no version to compare, so they are told anew when Redis is back."""
    if not (hub.relay and hub.relay.gaps):
        return
    rooms = hub.versions()
    hub.stirred.update(rooms)
    said = ChatMessage.objects.filter(at__gte=hub.relay.gaps[0] - CLOCK_SLACK)
    for code in rooms.keys() & said.values_list("game__code", flat=True).distinct():
        hub.deliver_soon(code, Event(SEATED, chat.history(code)))
    del hub.relay.gaps[0]


def recheck_revoked() -> None:
    global _revocations_seen_until
    now = timezone.now()
    revoked = User.objects.filter(revoked_at__gte=_revocations_seen_until - CLOCK_SLACK)
    if users := tuple(revoked.values_list("pk", flat=True)):
        hub.deliver_soon(EVERYONE, Event(RECHECK, users=users))
    _revocations_seen_until = now
