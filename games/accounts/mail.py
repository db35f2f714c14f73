"""Wording mail, and sending it without keeping anyone waiting."""

import logging
import threading

from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import get_script_prefix, reverse
from django.utils.encoding import iri_to_uri

from games.runtime import limits
from games.web import visitors

logger = logging.getLogger(__name__)

REQUESTS = limits.Limit("mail", 20, 3600)  # By address.
TO_ONE_MAILBOX = limits.Limit("mailbox", 5, 3600)  # By kind of mail and recipient.
MAX_UNDER_WAY = 50

_under_way = threading.BoundedSemaphore(MAX_UNDER_WAY)


def spend(kind: str, recipient: str, address: str) -> None:
    """Kinds count apart, so that a stranger's confirmations cannot use up someone's resets."""
    REQUESTS.spend(address)
    TO_ONE_MAILBOX.spend(f"{kind}:{visitors.digest(recipient.lower())}")


def link(name: str, *args: object) -> str:
    """The same in a request and in a background thread, which has no script prefix. It never
    comes from the Host header, which the asker chooses."""
    origin = settings.PUBLIC_ORIGIN or settings.LAN_ORIGIN or settings.LOCAL_ORIGIN
    path = reverse(name, args=args).removeprefix(iri_to_uri(get_script_prefix()))
    return iri_to_uri(f"{origin}{settings.SUB_PATH}/{path}")


def compose(kind: str, recipient: str, **context: object) -> EmailMessage:
    """In the active language. A template's first line is the subject."""
    text = render_to_string(f"accounts/mail/{kind}.txt", context)
    subject, body = text.strip().split("\n", 1)
    headers = {"Auto-Submitted": "auto-generated"}
    return EmailMessage(subject, body.strip() + "\n", to=[recipient], headers=headers)


def send_soon(message: EmailMessage) -> None:
    """One try, on a thread of its own. Whoever gets nothing can ask again."""

    def send() -> None:
        try:
            message.send()
        except (OSError, ValueError) as error:
            log_failure(error)
        finally:
            _under_way.release()

    if _under_way.acquire(blocking=False):
        threading.Thread(target=send, name="yacht-mail", daemon=True).start()
    else:
        logger.warning("A mail was dropped: %d are waiting for the mail server.", MAX_UNDER_WAY)


def log_failure(error: Exception) -> None:
    logger.warning("Mail could not be sent through %s: %r", settings.EMAIL_HOST, error)
