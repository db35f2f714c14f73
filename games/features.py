"""The parts of the site, and how each plugs in.

A feature is a folder. The site picks up these modules from it, where it has them:

    urls       `urlpatterns`, for its pages
    api        `router`, for its routes under /api/v1
    admin      its pages in the admin site
    receivers  what it does on the signals in `games.signals`
    chores     `CHORES`, which the sweeper runs
"""

from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

# The API's page lists routes in this order, and receivers run in it.
FEATURES = [
    "home",
    "accounts",
    "rooms",
    "pad",
    "tables",
    "fairness",  # Before ratings: games that end together first queue for the count of faces.
    "ratings",
    "results",
    "daily",
    "regattas",
    "matchmaking",
    "invitations",
    "blocks",
    "profiles",
    "rules",
    "analysis",
    "practice",
    "outbox",
    "push",
    "club",
    "pruning",
    "moderation",
    "monitoring",
]


def modules(name: str) -> list[ModuleType]:
    paths = (f"games.{feature}.{name}" for feature in FEATURES)
    return [import_module(path) for path in paths if find_spec(path)]
