from django.db import models
from django.utils import timezone

from games.models.people import User

MAX_ENDPOINT = 2000


class PushKey(models.Model):
    """The one pair of keys, as PEM, by which push services know this site."""

    private = models.TextField(editable=False)
    public = models.TextField(editable=False)

    def __str__(self) -> str:
        return "The site's push key"


class Subscription(models.Model):
    """A browser that takes Web Push for a person, for as long as it is logged in as them."""

    user = models.ForeignKey(User, models.CASCADE, related_name="subscriptions")
    session_key = models.CharField(max_length=40, unique=True)
    password_digest = models.CharField(max_length=64)  # A new password ends it, like its session.
    endpoint = models.CharField(max_length=MAX_ENDPOINT, unique=True)
    keys = models.JSONField()
    language = models.CharField(max_length=10)
    rests_until = models.DateTimeField(default=timezone.now)  # As its service has asked.
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Subscription {self.pk}"
