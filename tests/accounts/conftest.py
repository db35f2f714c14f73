from types import SimpleNamespace

import pytest

from games.accounts import reminders
from games.runtime import limits
from tests.accounts.smtp import MailServer


@pytest.fixture
def smtp(db, settings, monkeypatch):
    monkeypatch.setattr(reminders, "_resting_until", 0)
    with MailServer() as server:
        settings.SENDS_MAIL = True
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        yield server
        server.drained()


@pytest.fixture(autouse=True)
def _one_window(monkeypatch):
    """No rate limit starts afresh in the middle of a test."""
    monkeypatch.setattr(limits, "time", SimpleNamespace(time=lambda: 0))
