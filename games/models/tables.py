"""The names that people give to their runs of rematches."""

from django.db import models

from games.models.people import User
from games.models.play import Game
from games.text import MAX_NAME


class TableName(models.Model):
    first_game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    name = models.CharField(max_length=MAX_NAME)
    named_by = models.ForeignKey(User, models.CASCADE, related_name="table_names")

    def __str__(self) -> str:
        return self.name
