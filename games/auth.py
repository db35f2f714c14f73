"""Django's password check, with limited attempts wherever it is used: /admin/ too."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest

from games.models import User
from games.runtime import limits
from games.text import fold
from games.web import visitors

# Neither counts a username alone, or a stranger's guesses could lock its owner out.
ATTEMPTS = limits.Limit("passwords", 10, 600)  # By address and username.
ATTEMPTS_BY_ADDRESS = limits.Limit("address-passwords", 150, 600)


def spend_attempt(request: HttpRequest, username: str) -> None:
    """Counts before the check, so that guesses sent all at once are limited too."""
    address = visitors.address(request)
    # With the password's hash, so that a new password starts a new count.
    password = User.objects.filter(username=fold(username)).values_list("password").first()
    ATTEMPTS.spend(f"{address}:{visitors.digest(f'{fold(username)}:{password}')}")
    ATTEMPTS_BY_ADDRESS.spend(address)


class Backend(ModelBackend):
    """Sessions store this class's dotted path, so moving it would log everyone out."""

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **kwargs: Any,
    ) -> User | None:
        if request is not None:
            spend_attempt(request, username or "")
        return super().authenticate(request, username, password, **kwargs)
