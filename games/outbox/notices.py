"""The queue. It is in the database, so a restart loses nothing and any process may send."""

import logging
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta

from django.utils import timezone

from games.models import Notice, User
from games.outbox import smtp
from games.outbox.delivery import Delivery
from games.runtime.writer import writes
from games.web.answers import Json

logger = logging.getLogger(__name__)

TRANSPORTS = {"mail": smtp.send}
NOTICES_A_PASS = 20
FIRST_RETRY = timedelta(seconds=30)
LONGEST_RETRY = timedelta(hours=1)
CLAIM_LASTS = timedelta(minutes=5)  # Then a notice whose process has died is due again.
WAIT_SECONDS = 2

_awaited = ThreadPoolExecutor(max_workers=4, thread_name_prefix="yacht-outbox")


@writes
def post(user: User, topic: str, transport: str, content: Json, expires_at: datetime) -> Notice:
    Notice.objects.filter(user=user, topic=topic).delete()
    return Notice.objects.create(
        user=user,
        topic=topic,
        transport=transport,
        content=content,
        due_at=timezone.now(),
        expires_at=expires_at,
    )


def send_and_wait(
    user: User, topic: str, transport: str, content: Json, expires_at: datetime
) -> Delivery:
    """For a page that says how it went. What takes longer than a moment counts as delayed."""

    @writes
    def post_and_claim() -> Notice:
        _claim(notice := post(user, topic, transport, content, expires_at))
        return notice

    notice = post_and_claim()
    sending = _awaited.submit(TRANSPORTS[transport], content)
    try:
        return _settle(notice, sending.result(WAIT_SECONDS))
    except TimeoutError:
        if sending.cancel():
            return _settle(notice, Delivery.DELAYED)
        sending.add_done_callback(lambda done: _settle(notice, done.result()))
        return Delivery.DELAYED


def send_due() -> None:
    due = Notice.objects.filter(due_at__lte=timezone.now()).order_by("failures", "due_at")
    for notice in due[:NOTICES_A_PASS]:
        if notice.expires_at < timezone.now():
            logger.warning("A notice by %s has expired unsent.", notice.transport)
            _settle(notice, Delivery.REFUSED)
        elif _claim(notice):
            _settle(notice, TRANSPORTS[notice.transport](notice.content))


def is_held_up(transport: str) -> bool:
    return Notice.objects.filter(transport=transport, failures__gt=0).exists()


@writes
def _claim(notice: Notice) -> bool:
    unclaimed = Notice.objects.filter(pk=notice.pk, due_at=notice.due_at)
    return unclaimed.update(due_at=timezone.now() + CLAIM_LASTS) > 0


@writes
def _settle(notice: Notice, delivery: Delivery) -> Delivery:
    stored = Notice.objects.filter(pk=notice.pk)
    if delivery is Delivery.DELAYED:
        wait = min(FIRST_RETRY * 2 ** min(notice.failures, 10), LONGEST_RETRY)
        stored.update(failures=notice.failures + 1, due_at=timezone.now() + wait)
    else:
        stored.delete()
    return delivery
