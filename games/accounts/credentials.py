"""Signing up, and changing a password. Callers hash it first: that is too slow for the writer."""

from django.db import IntegrityError, transaction
from django.utils.translation import gettext_noop as _

from games.accounts import history, identity
from games.models import User
from games.refusals import Refusal
from games.runtime import limits
from games.runtime.writer import writes
from games.signals import signed_up

SIGN_UPS = limits.Limit("sign-ups", 60, 3600)  # By address.


@writes
def sign_up(draft: User, guest: User | None) -> User:
    """Stores an account. A guest's own row becomes it, so everything of theirs stays."""
    try:
        with transaction.atomic():
            user = _promote(guest, draft) if guest else _create(draft)
    except IntegrityError:
        raise Refusal("invalid", _("That username is taken.")) from None
    signed_up.send(User, user=user)
    return user


def _create(draft: User) -> User:
    return User.objects.create(username=draft.username, password=draft.password, name=draft.name)


def _promote(guest: User, draft: User) -> User:
    names = {"username": draft.username, "name": draft.name}
    update_guest(guest, **names, password=draft.password, is_guest=False)
    history.rename_seats(guest, draft.name)
    identity.revoke_everything(guest)
    return User.objects.get(pk=guest.pk)


def update_guest(guest: User, **fields: object) -> None:
    """Of two devices that would make one guest into an account, the first wins."""
    if not User.objects.filter(pk=guest.pk, is_guest=True, is_active=True).update(**fields):
        raise Refusal("forbidden", _("This guest has just signed up or logged in elsewhere."))


@writes
def change_password(user: User) -> None:
    """Stores the hash that `user` carries, which ends every session that does not take it over."""
    User.objects.filter(pk=user.pk, is_active=True).update(password=user.password)
    identity.revoke_device_link(user)


@writes
def reset_password(user: User) -> None:
    """Whoever had taken the account may have made tokens, so those end too."""
    change_password(user)
    identity.revoke_everything(user)
