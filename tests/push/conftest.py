import pytest

from tests.accounts.people import Visitor
from tests.outbox.tls import loopback_tls
from tests.push.service import PushService


@pytest.fixture(scope="session")
def trust(tmp_path_factory):
    return loopback_tls(tmp_path_factory.mktemp("tls"))


@pytest.fixture
def push(trust, monkeypatch):
    tls, certificate = trust
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    with PushService(tls) as service:
        yield service


@pytest.fixture
def eve(db, push, settings):
    """A guest who has turned notifications on."""
    settings.AWAY_SECONDS = 0
    return push.subscribe(Visitor(name="Eve"))
