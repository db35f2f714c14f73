"""Who plays, and how they prove it."""

from typing import Any

from django.contrib.auth.models import AbstractUser
from django.db import models

from games.text import MAX_NAME


class User(AbstractUser):
    """A guest is a user without a password, so signing up keeps their games."""

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    name = models.CharField(max_length=MAX_NAME)
    is_guest = models.BooleanField(default=False)
    # Not `is_active`: a banned guest must stay known, or the ban could not follow them.
    banned = models.BooleanField(default=False)
    revoked_at = models.DateTimeField(
        null=True, editable=False, db_index=True, help_text="When a way in was last taken away."
    )

    REQUIRED_FIELDS = []

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name = self.name or self.username[:MAX_NAME]
        super().save(*args, **kwargs)

    def get_full_name(self) -> str:
        return self.name

    def get_short_name(self) -> str:
        return self.name


class Token(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    label = models.CharField(max_length=MAX_NAME, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.label


class DeviceLink(models.Model):
    user = models.OneToOneField(User, models.CASCADE)
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Device link of user {self.user_id}"
