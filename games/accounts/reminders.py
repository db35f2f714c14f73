"""Mail that says it is your turn in a slow game. The sweeper looks for it, so no move waits."""

import time
from datetime import timedelta
from smtplib import SMTPDataError, SMTPRecipientsRefused

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone, translation

from games.accounts import addresses, mail
from games.engine.status import PLAYING
from games.models import Game, Player, Reminder, User
from games.rooms import absence
from games.runtime.writer import writes

SLOW_CLOCK = 24 * 3600
LAST_CALL = timedelta(hours=12)
MAILS_A_PASS = 20
SECONDS_A_PASS = 5
REST_SECONDS = 30  # After a failure, so that other chores are not always behind a timeout.

_resting_until = 0.0


def send_due() -> None:
    global _resting_until
    if not settings.SENDS_MAIL or time.monotonic() < _resting_until:
        return
    seats = _due().select_related("game", "user").order_by("game__deadline")[:MAILS_A_PASS]
    try:
        if seats:
            _send(list(seats))
    except OSError as error:
        mail.log_failure(error)
        _resting_until = time.monotonic() + REST_SECONDS


def _due() -> QuerySet[Player]:
    now = timezone.now()
    # Whoever is in the room needs no mail, unless that is only a forgotten tab.
    gone = Q(away_since__lt=now - absence.patience()) | Q(game__deadline__lt=now + LAST_CALL)
    sent = Reminder.objects.filter(player=OuterRef("pk"), round=OuterRef("game__round"))
    return Player.objects.filter(
        gone,
        ~Exists(sent),
        ~Q(user__email=""),
        game__status=PLAYING,
        game__turn_seconds__gte=SLOW_CLOCK,
        game__deadline__gt=now,
        seat=F("game__turn_seat"),
        user__wants_reminders=True,
        user__is_active=True,
    )


def _send(seats: list[Player]) -> None:
    # Connect before claiming, so that a mail server which is down uses up nobody's reminder.
    with get_connection() as connection:
        stop_at = time.monotonic() + SECONDS_A_PASS
        for seat in seats:
            if seat.user and time.monotonic() < stop_at and _claim(seat):
                try:
                    connection.send_messages([_reminder(seat.user, seat.game)])
                except (SMTPRecipientsRefused, SMTPDataError, ValueError) as error:
                    mail.log_failure(error)  # One bad address must not hold up the others.


@writes
def _claim(seat: Player) -> bool:
    """True for one caller a turn. A crash after it loses the mail, and never doubles it."""
    still_due = _due().filter(pk=seat.pk, game__round=seat.game.round).exists()
    return still_due and Reminder.objects.get_or_create(player=seat, round=seat.game.round)[1]


def _reminder(user: User, game: Game) -> EmailMessage:
    link, stop = mail.link("room", game.code), addresses.stop_link(user)
    with translation.override(user.mail_language or settings.LANGUAGE_CODE):
        message = mail.compose("reminder", user.email, game=game, link=link, stop=stop)
    message.extra_headers["List-Unsubscribe"] = f"<{stop}>"
    message.extra_headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    return message
