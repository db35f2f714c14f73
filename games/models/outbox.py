from django.db import models

from games.models.people import User


class Notice(models.Model):
    """Something to be sent to a person. It is deleted once it has gone, or never can."""

    user = models.ForeignKey(User, models.CASCADE, related_name="notices", db_index=False)
    topic = models.CharField(max_length=40)  # A newer notice replaces one on the same topic.
    transport = models.CharField(max_length=10)
    content = models.JSONField()
    failures = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(db_index=True)
    expires_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "topic"], name="one_notice_a_topic")]

    def __str__(self) -> str:
        return f"Notice {self.pk}"
