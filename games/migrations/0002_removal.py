from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


def index_removals(apps: Any, editor: Any) -> None:
    Game, Removal, User = (apps.get_model("games", name) for name in ("Game", "Removal", "User"))
    for game, removed in list(Game.objects.exclude(removed=[]).values_list("pk", "removed")):
        users = User.objects.filter(pk__in=removed)
        Removal.objects.bulk_create(Removal(game_id=game, user=user) for user in users)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Removal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="removals",
                        to="games.game",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="removals",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("user", "game"), name="one_removal")
                ],
            },
        ),
        migrations.RunPython(index_removals, migrations.RunPython.noop),
    ]
