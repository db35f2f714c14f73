"""The queue for a quick match."""

from django.db import models

from games.models.people import User
from games.models.play import Game


class Ticket(models.Model):
    """A place in the queue, and then the way to the game that was found."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True)
    variant = models.CharField(max_length=30)
    rating = models.FloatField()
    entered_at = models.DateTimeField()
    seen_at = models.DateTimeField(db_index=True)
    claimed = models.BooleanField(default=False)
    game = models.ForeignKey(Game, models.CASCADE, null=True)

    def __str__(self) -> str:
        return f"Ticket of user {self.user_id}"
