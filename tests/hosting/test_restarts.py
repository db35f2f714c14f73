"""One server on SQLite is stopped, or killed, under games in progress."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from http.client import HTTPConnection

import pytest

from tests.clients import Person, Table
from tests.hosting.crowd import Crowd
from tests.servers import PATIENCE, Server

pytestmark = pytest.mark.services

AN_HOUR_PASSES = """
UPDATE games_heartbeat SET at = datetime(at, '-1 hour');
UPDATE games_game SET deadline = datetime(deadline, '-1 hour'),
    due_at = datetime(due_at, '-1 hour');
"""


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


def test_sigterm_lets_a_move_that_is_under_way_finish(server):
    table = Table(Person(server))
    request = HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)
    database = sqlite3.connect(server.data_dir / "yacht.sqlite3", timeout=PATIENCE)
    with closing(request), closing(database), table.host.socket(table.code) as socket:
        socket.next("presence")
        database.execute("BEGIN IMMEDIATE")  # The move has to wait for this lock.
        move = '{"type": "roll", "seq": 0}'
        request.request("POST", f"/api/v1/games/{table.code}/moves", move, table.host.headers)
        assert table.game["seq"] == 0  # By now the move has arrived too.
        server.process.terminate()
        assert socket.close_code() == 1012
        database.rollback()
        assert request.getresponse().status == 200
    server.process.wait(PATIENCE)
    server.start()
    assert table.game["seq"] == 1


def test_downtime_is_not_charged_to_the_clock(server):
    table = Table(Person(server), Person(server, "Bo"), turn_seconds=600)
    before = table.roll()
    server.kill()
    with closing(sqlite3.connect(server.data_dir / "yacht.sqlite3")) as database:
        database.executescript(AN_HOUR_PASSES)
    server.start()
    after = table.game
    assert after["seq"] == before["seq"]
    assert datetime.fromisoformat(after["turn"]["deadline"]) > datetime.now(UTC)
    assert not table.score("choice")["last_score"]["auto"]
