"""Brings what release 1.0.0 stored up to date. PostgreSQL needs this apart from the schema."""

from typing import Any

from django.db import migrations, models


def index_removals(apps: Any, editor: Any) -> None:
    Game, Removal, User = (apps.get_model("games", name) for name in ("Game", "Removal", "User"))
    for game, removed in list(Game.objects.exclude(removed=[]).values_list("pk", "removed")):
        users = User.objects.filter(pk__in=removed)
        Removal.objects.bulk_create(
            (Removal(game_id=game, user=user) for user in users), ignore_conflicts=True
        )


def colour_seats(apps: Any, editor: Any) -> None:
    apps.get_model("games", "Player").objects.update(colour=models.F("seat"))


def mark_walkovers(apps: Any, editor: Any) -> None:
    Game, Result = (apps.get_model("games", name) for name in ("Game", "Result"))
    outlasted = Result.objects.filter(outcome="won", finished=False)
    for game, seat in list(outlasted.values_list("game", "seat")):
        Game.objects.filter(pk=game).update(walkover=[seat], ending="left")


def forget_deleted(apps: Any, editor: Any) -> None:
    """These were left behind after a deletion or an erasure."""
    users = apps.get_model("games", "User").objects
    gone = users.filter(is_active=False, username__startswith="gone:")
    apps.get_model("games", "RatingChange").objects.filter(result__user__in=gone).delete()
    apps.get_model("games", "Rating").objects.filter(user__in=gone).delete()
    log = apps.get_model("admin", "LogEntry").objects.filter(content_type__model="user")
    for key in set(log.values_list("object_id", flat=True)):
        if users.filter(pk=key, name="Anonymous").exists():
            log.filter(object_id=key).update(object_repr="Anonymous")


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_party_and_club"),
        ("admin", "0003_logentry_add_action_flag_choices"),
    ]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (index_removals, colour_seats, mark_walkovers, forget_deleted)
    ]
