"""Ratings: one for each account and rule set, from openskill's Plackett-Luce model."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import QuerySet
from openskill.models import PlackettLuce

from games.models import Outcome, Rating, RatingChange, Result, User
from games.models.people import RANKED
from games.models.ratings import FIRST_DEVIATION, FIRST_RATING, PROVISIONAL_GAMES
from games.rooms.room import Room
from games.runtime.writer import writes

LEADERS = 50
# Beta is twice the library's usual share of the first deviation, since the dice decide so much.
MODEL = PlackettLuce(mu=FIRST_RATING, sigma=FIRST_DEVIATION, beta=FIRST_DEVIATION, tau=2)


class Leader(NamedTuple):
    place: int
    rating: Rating


def rate(results: Sequence[Result]) -> None:
    """Call it in the transaction that stores these results of one game."""
    users = sorted(result.user_id for result in results if result.user_id)
    fresh = (Rating(user_id=user, variant=results[0].variant) for user in users)
    Rating.objects.bulk_create(fresh, ignore_conflicts=True)
    ratings = _locked(results)
    before = [[MODEL.rating(rating.value, rating.deviation)] for rating in ratings]
    changes = []
    for at, (result, rating) in enumerate(zip(results, ratings, strict=True)):
        places = [float(other.place) for other in results]
        if result.outcome == Outcome.LEFT:
            places[at] += 1  # Behind other leavers too, or leaving together would be a draw.
        [after] = MODEL.rate(before, ranks=places)[at]
        gains = {"gain": after.mu - rating.value, "deviation_gain": after.sigma - rating.deviation}
        changes.append(RatingChange(result=result, after=after.mu, **gains))
        rating.value, rating.deviation, rating.games = after.mu, after.sigma, rating.games + 1
    RatingChange.objects.bulk_create(changes)
    Rating.objects.bulk_update(ratings, ["value", "deviation", "games"])
    for deleted in User.objects.filter(pk__in=users, is_active=False):
        forget(deleted)  # They were rated only for their opponents' sake.


def forget(user: User) -> None:
    RatingChange.objects.filter(result__user=user).delete()
    Rating.objects.filter(user=user).delete()


def leaving_cost(room: Room, user_id: int) -> float:
    """What last place would take off a rating. With several opponents it depends a little on
    their places, for which those of this moment stand in."""
    users = [seat.user_id for seat in room.seats]
    stored = Rating.objects.filter(user__in=users, variant=room.options.variant)
    by_user: dict[int | None, Rating] = {rating.user_id: rating for rating in stored}
    ratings = [by_user.get(user, Rating()) for user in users]
    at, places = users.index(user_id), [float(n) for n in room.state.places(room.leavers)]
    places[at] = len(places) + 1
    [after] = MODEL.rate([[MODEL.rating(r.value, r.deviation)] for r in ratings], ranks=places)[at]
    return ratings[at].value - after.mu


@writes
def void(game_id: int) -> bool:
    """Takes back what a game gave and took, and says whether there was anything to take back."""
    results = list(
        Result.objects.filter(game=game_id, change__voided=False).select_related("change")
    )
    if not RatingChange.objects.filter(result__in=results, voided=False).update(voided=True):
        return False
    ratings = _locked(results)
    for result, rating in zip(results, ratings, strict=True):
        rating.value -= result.change.gain
        rating.deviation = min(FIRST_DEVIATION, rating.deviation - result.change.deviation_gain)
        rating.games -= 1
    Rating.objects.bulk_update(ratings, ["value", "deviation", "games"])
    return True


def _locked(results: Sequence[Result]) -> list[Rating]:
    """The rating behind each result. Locking in one order keeps processes from deadlock."""
    users = [result.user_id for result in results]
    rows = Rating.objects.filter(user__in=users, variant=results[0].variant)
    by_user: dict[int | None, Rating] = {
        rating.user_id: rating for rating in rows.order_by("user_id").select_for_update()
    }
    return [by_user[user] for user in users]


def of(user: User, variant: str) -> Rating | None:
    return user.ratings.filter(variant=variant).exclude(games=0).first()


def changes_in(game_id: int) -> QuerySet[RatingChange]:
    changes = RatingChange.objects.filter(result__game=game_id, voided=False)
    return changes.select_related("result").order_by("result__seat")


def leaders(variant: str) -> list[Leader]:
    best = _listed(variant).select_related("user").order_by("-value", "pk")[:LEADERS]
    return [Leader(place, rating) for place, rating in enumerate(best, 1)]


def place(rating: Rating) -> int:
    return 1 + _listed(rating.variant).filter(value__gt=rating.value).count()


def _listed(variant: str) -> QuerySet[Rating]:
    return Rating.objects.filter(RANKED, variant=variant, games__gte=PROVISIONAL_GAMES)
