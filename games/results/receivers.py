"""What becomes of a person's results, ratings and daily entries when their identity changes.
Call these inside the transaction that changes it."""

from django.db.models import F

from games.models import Entry, Outcome, Rating, RatingChange, Result, Ticket, User
from games.results import accuracy
from games.rooms.protocol import outgoing


def merge(guest: User, account: User) -> None:
    """Where both played one game or one daily, the account's entry counts."""
    Ticket.objects.filter(user=guest).delete()
    second_tries = guest.entries.filter(challenge__in=account.entries.values("challenge"))
    Result.objects.filter(game__in=second_tries.values("game")).update(outcome=Outcome.UNCOUNTED)
    second_tries.delete()
    guest.entries.update(user=account)
    guest.results.filter(game__in=account.results.values("game")).delete()
    guest.results.update(user=account)
    adopt(account)


def adopt(user: User) -> None:
    """After a guest has signed up."""
    # They queued for an unrated game.
    Ticket.objects.filter(user=user, claimed=False).delete()
    accuracy.request(user)


def forget(user: User) -> None:
    """Results stay, like the seats, since they are part of their opponents' records."""
    RatingChange.objects.filter(result__user=user).delete()
    for model in (Ticket, Entry, Rating):
        model.objects.filter(user=user).delete()


def export(user: User) -> outgoing.Json:
    """Holds only what JSON can."""
    results = user.results.order_by("pk").values(
        *("variant", "ended_at", "outcome", "place", "total", "accuracy", "luck", "yachts"),
        code=F("game__code"),
        rating_after=F("change__after"),
        rating_gain=F("change__gain"),
        rating_voided=F("change__voided"),
    )
    entries = user.entries.order_by("challenge").values_list("challenge", "game__code", "total")
    ratings = user.ratings.exclude(games=0).order_by("variant")
    return {
        "ratings": list(ratings.values("variant", "deviation", "games", rating=F("value"))),
        "results": [{**row, "ended_at": outgoing.moment(row["ended_at"])} for row in results],
        "daily": [
            {"day": day.isoformat(), "code": code, "total": total} for day, code, total in entries
        ],
    }
