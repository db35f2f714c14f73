"""Whom people ask to play, whom they keep away from, and whom they complain of."""

from django.db import models
from django.utils import timezone

from games.models.people import User
from games.models.play import Game
from games.text import CODE_LENGTH, MAX_CHAT


class Invitation(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="invitations")
    sender = models.ForeignKey(User, models.CASCADE, related_name="invitations_sent")
    user = models.ForeignKey(User, models.CASCADE, related_name="invitations", db_index=False)
    declined = models.BooleanField(default=False)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "game", "sender"], name="one_invitation")
        ]

    def __str__(self) -> str:
        return f"Invitation of user {self.user_id}"


class Block(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="blocks", db_index=False)
    blocked = models.ForeignKey(User, models.CASCADE, related_name="blocked_by")
    # Any number can be blocked, which must not be a way to learn the name behind it.
    knew_name = models.BooleanField()
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "blocked"], name="one_block")]

    def __str__(self) -> str:
        return f"Block of user {self.blocked_id}"


class Report(models.Model):
    """It holds copies of names and chat, so that changing or deleting them hides nothing."""

    reporter = models.ForeignKey(User, models.CASCADE, related_name="reports_made")
    player = models.ForeignKey(User, models.CASCADE, related_name="reports")
    reason = models.CharField(max_length=MAX_CHAT)
    game = models.CharField(max_length=CODE_LENGTH, blank=True)
    message = models.BigIntegerField(null=True)
    names = models.JSONField(default=list)
    chat = models.JSONField(default=list)
    at = models.DateTimeField("reported", default=timezone.now)
    closed_at = models.DateTimeField("closed", null=True, db_index=True)
    outcome = models.CharField(max_length=60, blank=True)

    class Meta:
        default_permissions = ["view"]
        permissions = [("handle_report", "Can handle reports, and ban and erase players")]

    def __str__(self) -> str:
        return f"Report {self.pk}"
