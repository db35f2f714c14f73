"""A person's email address, and what may be sent to it."""

from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.core.signing import BadSignature, Signer
from django.utils.translation import gettext_noop as _

from games.accounts import mail
from games.models import User
from games.refusals import Refusal
from games.runtime.writer import writes

STOP_SALT = "games.stop-reminders"


class Confirmations(PasswordResetTokenGenerator):
    """Tokens that expire like a reset's, and die when the address or the password changes."""

    key_salt = "games.confirm-email"

    def _make_hash_value(self, user: User, timestamp: int) -> str:
        return f"{user.pk}:{user.password}:{timestamp}:{user.unconfirmed_email}"


def propose(user: User, email: str) -> None:
    """Asks for confirmation. Until then, an earlier address stays in force."""
    user.unconfirmed_email = email
    _update(user, unconfirmed_email=email)
    link = mail.link("confirm-email", user.pk, Confirmations().make_token(user))
    mail.send_soon(mail.compose("confirm", email, username=user.username, link=link))


def awaiting_confirmation(user_id: int, token: str) -> User:
    user = User.objects.filter(pk=user_id, is_active=True).exclude(unconfirmed_email="").first()
    if user is None or not Confirmations().check_token(user, token):
        raise Refusal("not_found", _("This link has expired or was already used."))
    return user


@writes
def confirm(user: User) -> None:
    still_waiting = User.objects.filter(pk=user.pk, unconfirmed_email=user.unconfirmed_email)
    still_waiting.update(email=user.unconfirmed_email, unconfirmed_email="")


def remove(user: User) -> None:
    _update(user, email="", unconfirmed_email="", wants_reminders=False)


def set_reminders(user: User, wanted: bool, language: str) -> None:
    _update(user, wants_reminders=wanted, mail_language=language)


def stop_link(user: User) -> str:
    """It never expires, and can do nothing else."""
    return mail.link("stop-reminders", Signer(salt=STOP_SALT).sign(str(user.pk)))


def stop_link_owner(token: str) -> User:
    try:
        return User.objects.get(pk=Signer(salt=STOP_SALT).unsign(token))
    except (BadSignature, User.DoesNotExist):
        raise Refusal("not_found", _("This link is not valid. Was all of it copied?")) from None


def stop_reminders(user: User) -> None:
    _update(user, wants_reminders=False)


@writes
def _update(user: User, **fields: object) -> None:
    User.objects.filter(pk=user.pk, is_active=True).update(**fields)
