"""Things break under games in progress. Each `Crowd` ends by checking every record."""

import resource
import signal
import subprocess
from contextlib import contextmanager
from datetime import UTC, datetime

import pytest

from tests.clients import Person, Table, refusal
from tests.hosting.crowd import Crowd, via
from tests.servers import Server, wait_until

pytestmark = pytest.mark.services


@contextmanager
def stopped(service, how=None):
    service.stop(how)
    try:
        yield
    finally:
        service.start()


def test_players_carry_on_through_another_server_when_one_is_killed(pair):
    with Crowd(pair, tables=6) as crowd:
        for victim in [*pair, *pair]:
            with stopped(victim, signal.SIGKILL):
                crowd.plays_on()
    assert not crowd.refusals


def test_the_visitors_of_a_killed_server_are_soon_shown_as_away(pair):
    ada, bo = (Person(server) for server in pair)
    code = Table(ada, bo).code
    with ada.socket(code) as here, bo.socket(code):
        here.next("presence", lambda told: len(told["present"]) == 2)
        with stopped(pair[1], signal.SIGKILL):
            left = here.next("presence", lambda told: str(bo.id) in told["away"])
            assert left["present"] == [ada.id]


def test_moves_count_while_redis_is_down(pair, redis):
    with Crowd(pair) as crowd:
        with stopped(redis):
            crowd.plays_on(2)
        crowd.plays_on()
    assert not crowd.refusals


def test_moves_count_while_redis_hangs(pair, redis):
    with Crowd(pair) as crowd:
        redis.process.send_signal(signal.SIGSTOP)
        try:
            crowd.plays_on(2)
            assert Table(*(Person(server) for server in pair)).roll()["seq"] == 1
        finally:
            redis.process.send_signal(signal.SIGCONT)
    assert not crowd.refusals


def test_a_table_catches_up_on_talk_when_redis_is_back(pair, redis):
    ada, bo = (Person(server) for server in pair)
    code = Table(ada, bo).code
    with bo.socket(code) as there:
        there.next("presence")
        with stopped(redis):
            here = ada.socket(code)
            here.send(type="chat", text="Anyone there?")
            here.next("chat")
        with here:
            for socket in (there, here):  # Each server comes back in its own time.
                assert socket.next("chat_history")["messages"][0]["text"] == "Anyone there?"
            there.next("presence", lambda told: ada.id in told["present"])
            there.send(type="chat", text="Yes")
            assert here.next("chat")["message"]["text"] == "Yes"


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGQUIT], ids=["stop", "crash"])
def test_play_is_refused_while_postgresql_is_down_and_then_resumes(pair, postgres, how):
    table = Table(Person(pair[0]))
    with Crowd(pair) as crowd:
        with stopped(postgres, how):
            answer = table.host.send("POST", f"/games/{table.code}/moves", '{"type": "roll"}')
            assert (answer.status_code, "Retry-After" in answer.headers) == (503, True)
            wait_until(lambda: crowd.refusals["unavailable"])
            wait_until(lambda: pair[0].http.get("/healthz").status_code == 503)
        crowd.plays_on()
    assert crowd.refusals.keys() == {"unavailable"}
    assert via(pair[1], table.host).do(table.code, "moves", type="roll", seq=0)["seq"] == 1


def test_an_outage_of_the_database_is_not_charged_to_the_clock(pair, postgres):
    table = Table(*(Person(server) for server in pair), turn_seconds=8)
    deadline = datetime.fromisoformat(table.roll()["turn"]["deadline"])
    with stopped(postgres):
        wait_until(lambda: datetime.now(UTC) > deadline)
    wait_until(lambda: all(server.is_healthy() for server in pair))
    assert datetime.fromisoformat(table.game["turn"]["deadline"]) > datetime.now(UTC)
    assert table.game["seq"] == 1


@pytest.fixture
def small_disk(tmp_path):
    """A folder, and a way to take away its room. Mounting needs root; a size limit does not."""
    mounted = not subprocess.call(["mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", tmp_path])

    @contextmanager
    def filled(server):
        limit = (server.process.pid, resource.RLIMIT_FSIZE)
        if mounted:
            subprocess.call(["dd", "if=/dev/zero", f"of={tmp_path}/filler", "bs=4k", "count=4096"])
        else:
            resource.prlimit(*limit, (4096, resource.RLIM_INFINITY))
        yield
        (tmp_path / "filler").unlink(missing_ok=True)
        resource.prlimit(*limit, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))

    yield tmp_path, filled
    if mounted:
        subprocess.check_call(["umount", "--lazy", tmp_path])


def test_play_is_refused_while_the_disk_is_full_and_then_resumes(small_disk):
    folder, filled = small_disk
    with Server(folder) as server, Crowd([server]) as crowd:
        table = Table(Person(server))
        with filled(server):
            wait_until(lambda: crowd.refusals["unavailable"] > 20)
            assert refusal(table.roll) == "unavailable"
            assert table.game["seq"] == 0
        crowd.plays_on()
        assert table.roll()["seq"] == 1
    assert crowd.refusals.keys() == {"unavailable"}
    assert "Traceback" not in server.log
