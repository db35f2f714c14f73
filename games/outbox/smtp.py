"""Mail, as a transport of the outbox."""

import base64
import logging
from contextlib import suppress
from smtplib import (
    SMTPAuthenticationError,
    SMTPRecipientsRefused,
    SMTPResponseException,
)

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.smtp import EmailBackend

from games.outbox.delivery import Delivery
from games.web.answers import Json

logger = logging.getLogger(__name__)

LOGGED_IN = 235
FIRST_FINAL_CODE = 500


def send(content: Json) -> Delivery:
    """`content` holds the arguments of an EmailMessage."""
    server = EmailBackend()
    try:
        try:
            _open(server)
        except (OSError, ValueError) as error:
            return _failed(error, Delivery.DELAYED)
        return _hand_over(server, EmailMessage(**content))
    finally:
        with suppress(OSError):
            server.close()


def _open(server: EmailBackend) -> None:
    if (login := f"\0{server.username}\0{server.password}").isascii():
        server.open()
        return
    # smtplib logs in with ASCII alone, and its error would quote the password.
    server.password = ""
    server.open()
    assert server.connection
    server.connection.ehlo_or_helo_if_needed()
    code, reply = server.connection.docmd("AUTH PLAIN", base64.b64encode(login.encode()).decode())
    if code != LOGGED_IN:
        raise SMTPAuthenticationError(code, reply)


def _hand_over(server: EmailBackend, message: EmailMessage) -> Delivery:
    try:
        server.send_messages([message])
    except SMTPRecipientsRefused as error:
        return _answered(error, min(code for code, _reply in error.recipients.values()))
    except SMTPResponseException as error:
        return _answered(error, error.smtp_code)
    except ValueError as error:
        return _failed(error, Delivery.REFUSED)
    except OSError as error:  # The line broke, perhaps after the mail had arrived.
        return _failed(error, Delivery.SENT)
    return Delivery.SENT


def _answered(error: Exception, code: int) -> Delivery:
    return _failed(error, Delivery.DELAYED if code < FIRST_FINAL_CODE else Delivery.REFUSED)


def _failed(error: Exception, delivery: Delivery) -> Delivery:
    logger.warning(
        "A mail through %s failed, and %s: %s", settings.EMAIL_HOST, delivery.sequel, error
    )
    return delivery
