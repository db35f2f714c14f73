"""Games, players and scorecards are in `play`; the rest serve the features around them."""

from games.models import daily, mail, matching, ratings  # noqa: F401  Django must see them.
from games.models.chat import ChatMessage
from games.models.people import DeviceLink, Token, User
from games.models.play import FaceCount, Game, Move, Player, Scorecard
from games.models.presence import Heartbeat, Presence

__all__ = [
    "ChatMessage",
    "DeviceLink",
    "FaceCount",
    "Game",
    "Heartbeat",
    "Move",
    "Player",
    "Presence",
    "Scorecard",
    "Token",
    "User",
]
