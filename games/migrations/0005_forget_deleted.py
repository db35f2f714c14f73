from typing import Any

from django.db import migrations


def forget_deleted(apps: Any, editor: Any) -> None:
    """Release 1.0.0 left these behind after a deletion or an erasure."""
    users = apps.get_model("games", "User").objects
    gone = users.filter(is_active=False, username__startswith="gone:")
    apps.get_model("games", "RatingChange").objects.filter(result__user__in=gone).delete()
    apps.get_model("games", "Rating").objects.filter(user__in=gone).delete()
    log = apps.get_model("admin", "LogEntry").objects.filter(content_type__model="user")
    for key in set(log.values_list("object_id", flat=True)):
        if users.filter(pk=key, name="Anonymous").exists():
            log.filter(object_id=key).update(object_repr="Anonymous")


class Migration(migrations.Migration):
    dependencies = [("games", "0004_outbox"), ("admin", "0003_logentry_add_action_flag_choices")]

    operations = [migrations.RunPython(forget_deleted, migrations.RunPython.noop)]
