"""Fills in results' accuracy, luck and Yachts in the background, a few games at a time."""

from django.utils import timezone

from games.models import User
from games.models.ratings import Outcome
from games.store.writer import writes

REVIEWED = (Outcome.WON, Outcome.LOST, Outcome.SOLO, Outcome.LEFT)


def request(user: User) -> None:
    """Queues the games that were passed over because a guest played them."""
    passed_over = user.results.filter(review_at=None, yachts=None, outcome__in=REVIEWED)
    if passed_over.exists():
        writes(passed_over.update)(review_at=timezone.now())
