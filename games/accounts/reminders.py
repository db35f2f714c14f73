"""Mail that says it is your turn in a slow game. The sweeper looks for it, so no move waits."""

from datetime import timedelta

from django.conf import settings
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone, translation

from games.accounts import addresses, mail
from games.engine.status import PLAYING
from games.models import Game, Notice, Player, Reminder, User
from games.outbox import notices
from games.rooms import absence
from games.runtime.writer import writes
from games.web.answers import Json

SLOW_CLOCK = 24 * 3600
LAST_CALL = timedelta(hours=12)
REMINDERS_A_PASS = 20
TOPIC = "turn:"


def post_due() -> None:
    if settings.SENDS_MAIL:
        _withdraw_outdated()
        for seat in _due().select_related("game", "user")[:REMINDERS_A_PASS]:
            _post(seat)


def _in_turn() -> QuerySet[Player]:
    return Player.objects.filter(
        ~Q(user__email=""),
        game__status=PLAYING,
        game__turn_seconds__gte=SLOW_CLOCK,
        game__deadline__gt=timezone.now(),
        seat=F("game__turn_seat"),
        user__wants_reminders=True,
        user__is_active=True,
    )


def _due() -> QuerySet[Player]:
    now = timezone.now()
    # Whoever is in the room needs no mail, unless that is only a forgotten tab.
    gone = Q(away_since__lt=now - absence.patience()) | Q(game__deadline__lt=now + LAST_CALL)
    sent = Reminder.objects.filter(player=OuterRef("pk"), round=OuterRef("game__round"))
    return _in_turn().filter(gone, ~Exists(sent)).order_by("game__deadline")


@writes
def _post(seat: Player) -> None:
    """Once a turn, however many processes have found it."""
    user, game = seat.user, seat.game
    if not (user and game.deadline and _due().filter(pk=seat.pk, game__round=game.round).exists()):
        return
    if Reminder.objects.get_or_create(player=seat, round=game.round)[1]:
        notices.post(
            user, _topic(seat.pk, game.round), "mail", _reminder(user, game), game.deadline
        )


def _withdraw_outdated() -> None:
    """While a mail is held up, its player may move, or ask for no more."""
    if waiting := list(Notice.objects.filter(topic__startswith=TOPIC).values_list("pk", "topic")):
        wanted = {_topic(*turn) for turn in _in_turn().values_list("pk", "game__round")}
        if outdated := [pk for pk, topic in waiting if topic not in wanted]:
            writes(Notice.objects.filter(pk__in=outdated).delete)()


def _topic(player: int, round_: int) -> str:
    return f"{TOPIC}{player}:{round_}"


def _reminder(user: User, game: Game) -> Json:
    link, stop = mail.link("room", game.code), addresses.stop_link(user)
    with translation.override(user.mail_language or settings.LANGUAGE_CODE):
        content = mail.compose("reminder", user.email, game=game, link=link, stop=stop)
    content["headers"]["List-Unsubscribe"] = f"<{stop}>"
    if stop.startswith("https:"):  # As RFC 8058 demands.
        content["headers"]["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    return content
