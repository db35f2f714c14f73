"""Which processes are alive, and whom each of them has in a room."""

from django.db import models

from games.models.play import Game


class Heartbeat(models.Model):
    """When a process, or the site as a whole, last reached the database."""

    name = models.CharField(max_length=32, primary_key=True)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name


class Presence(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, db_index=False)
    process = models.ForeignKey(Heartbeat, models.CASCADE)
    visitors = models.JSONField()  # A user's id, or null, for each open socket.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "process"], name="one_presence")]

    def __str__(self) -> str:
        return f"{len(self.visitors)} sockets"
