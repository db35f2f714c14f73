from django.db import models

from games.models.play import Player


class Reminder(models.Model):
    """The claim on a turn's one reminder by a transport, stored as it enters the outbox."""

    player = models.ForeignKey(Player, models.CASCADE, db_index=False)
    round = models.PositiveSmallIntegerField()
    transport = models.CharField(max_length=10, default="mail")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "round", "transport"], name="one_reminder_a_turn"
            )
        ]

    def __str__(self) -> str:
        return f"Reminder for round {self.round}"
