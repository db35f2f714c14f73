from typing import Any

from django.db import migrations, models


def fill_in(apps: Any, editor: Any) -> None:
    Game, Player, Result = (apps.get_model("games", name) for name in ("Game", "Player", "Result"))
    Player.objects.update(colour=models.F("seat"))
    outlasted = Result.objects.filter(outcome="won", finished=False)
    for game, seat in list(outlasted.values_list("game", "seat")):
        Game.objects.filter(pk=game).update(walkover=[seat], ending="left")


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_removal"),
    ]

    operations = [
        migrations.AddField(
            model_name="chatmessage",
            name="retry_key",
            field=models.CharField(max_length=64, null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="ending",
            field=models.CharField(blank=True, max_length=7),
        ),
        migrations.AddField(
            model_name="game",
            name="seat_requests",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="game",
            name="walkover",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="player",
            name="colour",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="player",
            name="was_host",
            field=models.BooleanField(default=False),
        ),
        migrations.AddConstraint(
            model_name="chatmessage",
            constraint=models.UniqueConstraint(
                condition=models.Q(("retry_key__isnull", False)),
                fields=("user", "retry_key", "text", "reaction", "game"),
                name="a_retry_is_said_once",
            ),
        ),
        migrations.RunPython(fill_in, migrations.RunPython.noop),
    ]
