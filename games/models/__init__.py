"""Games, players and scorecards are in `play`; the rest serve the features around them."""

from games.models.chat import ChatMessage
from games.models.club import Backup, HostPage, WaitingMail
from games.models.company import Block, Invitation, Report
from games.models.daily import Challenge, Entry
from games.models.mail import Reminder
from games.models.matching import Ticket
from games.models.outbox import Notice
from games.models.people import DeviceLink, Token, User
from games.models.play import FaceCount, Game, Move, Player, Removal, Scorecard
from games.models.practice import Drill, StudiedSeat
from games.models.presence import Heartbeat, Presence
from games.models.push import PushKey, Subscription
from games.models.ratings import Outcome, Rating, RatingChange, Result
from games.models.regattas import Entrant, Leg, Regatta
from games.models.tables import TableName

__all__ = [
    "Backup",
    "Block",
    "Challenge",
    "ChatMessage",
    "DeviceLink",
    "Drill",
    "Entrant",
    "Entry",
    "FaceCount",
    "Game",
    "Heartbeat",
    "HostPage",
    "Invitation",
    "Leg",
    "Move",
    "Notice",
    "Outcome",
    "Player",
    "Presence",
    "PushKey",
    "Rating",
    "RatingChange",
    "Regatta",
    "Reminder",
    "Removal",
    "Report",
    "Result",
    "Scorecard",
    "StudiedSeat",
    "Subscription",
    "TableName",
    "Ticket",
    "Token",
    "User",
    "WaitingMail",
]
