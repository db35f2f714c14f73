from datetime import timedelta

import pytest
from django.utils import timezone

from games.accounts import deletion
from games.models import Notice
from games.outbox import notices
from tests.accounts.people import account
from tests.outbox.smtp import MailServer
from tests.outbox.tls import loopback_tls
from tests.pages import user_of
from tests.servers import CHEAP_PASSWORDS, Server, wait_until


@pytest.fixture
def post(ada, smtp, later):
    def post(topic="test", subject="Ahoy"):
        content = {"subject": subject, "body": "", "to": ["ada@example.org"]}
        notices.post(user_of(ada), topic, "mail", content, timezone.now() + timedelta(days=1))

    return post


@pytest.mark.parametrize(("verb", "code"), [(b"MAIL", 421), (b"RCPT", 450), (b"DATA", 451)])
def test_a_passing_refusal_is_logged_and_tried_again_later(post, smtp, later, caplog, verb, code):
    smtp.answers[verb] = code
    post()
    assert (smtp.delivered(), str(code) in caplog.text) == ([], True)
    smtp.answers.clear()
    assert smtp.delivered() == []
    later(seconds=31)
    assert (len(smtp.delivered()), Notice.objects.count()) == (1, 0)


def test_a_final_refusal_is_not_tried_again(post, smtp):
    smtp.answers[b"DATA"] = 554
    post()
    assert (smtp.delivered(), Notice.objects.count()) == ([], 0)


def test_a_newer_notice_replaces_one_on_its_topic(post, smtp):
    post(subject="Old"), post(subject="New"), post("other")
    assert sorted(mail["Subject"] for mail in smtp.delivered()) == ["Ahoy", "New"]


def test_nothing_is_sent_too_late(post, smtp, later):
    post()
    later(days=2)
    assert (smtp.delivered(), Notice.objects.count()) == ([], 0)


def test_a_deleted_person_gets_nothing(post, smtp, ada):
    post()
    deletion.delete(user_of(ada))
    assert smtp.delivered() == []


def test_a_wrong_password_stays_out_of_the_log(post, smtp, settings, caplog):
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "yacht", "lösenord"
    post()
    assert (smtp.delivered(), "535" in caplog.text, "senord" in caplog.text) == ([], True, False)


@pytest.mark.services
@pytest.mark.parametrize("scheme", ["smtp+tls", "smtps"])
@pytest.mark.parametrize("password", ["secret", "lösenord"])
def test_a_real_server_logs_in_over_tls_and_its_mail_outlasts_a_restart(tmp_path, scheme, password):
    tls, certificate = loopback_tls(tmp_path)
    with MailServer(scheme, tls, password) as smtp:
        url = f"{scheme}://yacht:{password}@127.0.0.1:{smtp.port}"
        variables = {"YACHT_SMTP_URL": url, "SSL_CERT_FILE": str(certificate), **CHEAP_PASSWORDS}
        smtp.answers[b"RCPT"] = 450
        with Server(tmp_path, **variables) as site:
            account(site=site, address="ada@example.org")
            wait_until(lambda: "450" in site.log, "the first try")
            site.stop()
            smtp.answers.clear()
            site.manage("shell", "-c", "Notice.objects.update(due_at='2000-01-01 00:00Z')")
            site.start()
            assert smtp.take()["To"] == "ada@example.org"
    assert set(smtp.logins) == {("yacht", password, True)}
