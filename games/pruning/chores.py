from django.conf import settings

from games.pruning import leftovers
from games.runtime.chores import Chore


def prune() -> None:
    if settings.PRUNE_DAYS:
        leftovers.remove(settings.PRUNE_DAYS)


CHORES = [Chore(prune, every=6 * 3600, thread="housekeeping")]
