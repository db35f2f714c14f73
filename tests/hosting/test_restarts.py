"""One server on SQLite is stopped, or killed, under games in progress."""

from datetime import UTC, datetime

import pytest

from tests.clients import Person, Table
from tests.hosting.crowd import Crowd
from tests.servers import Server, wait_until


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("restarts")) as running:
        yield running
    assert "Traceback" not in running.log, running.log


def test_every_move_that_anyone_saw_outlives_a_kill(server):
    with Crowd([server]) as crowd:
        server.kill()
        server.start()
    assert not crowd.refusals


def test_sigterm_has_browsers_reconnect_at_once(server):
    with Crowd([server], tables=2) as crowd:
        assert server.stop() == 0
        server.start()
    assert crowd.close_codes == {1012: 2}


def test_downtime_is_not_charged_to_the_clock(server):
    table = Table(Person(server), Person(server, "Bo"), turn_seconds=6)
    before = table.roll()
    server.kill()
    deadline = datetime.fromisoformat(before["turn"]["deadline"])
    wait_until(lambda: datetime.now(UTC) > deadline)
    server.start()
    after = table.game
    assert after["seq"] == before["seq"]
    assert datetime.fromisoformat(after["turn"]["deadline"]) > datetime.now(UTC)
    assert not table.score("choice")["last_score"]["auto"]
