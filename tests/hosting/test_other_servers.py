"""The site works in full under `runserver` and uvicorn too."""

import sys

import pytest

from tests.backing import needs
from tests.clients import Person, Table
from tests.servers import ROOT, Server

pytestmark = pytest.mark.services


@pytest.fixture(scope="module", params=["runserver", "uvicorn"])
def server(request, tmp_path_factory):
    uvicorn = [sys.executable, "-m", "uvicorn", "yacht_site.asgi:application"]
    options = ["--no-proxy-headers", "--no-access-log", "--ws-max-size", "65536"]
    options += ["--ws-per-message-deflate", "false"]
    server = Server(tmp_path_factory.mktemp(request.param), command=uvicorn + options)
    if request.param == "runserver":
        server.command = [sys.executable, ROOT / "manage.py", "runserver", str(server.port)]
    else:
        needs("uvicorn")
    with server:
        yield server
    assert "Traceback" not in server.log, server.log


def test_bots_play_and_sockets_hear_of_it(server):
    table = Table(Person(server), bots=["easy"])
    with table.host.socket(table.code) as socket:
        table.play_turn()
        assert socket.game(lambda game: game["turn"]["round"] == 2)["players"][1]["card"]


def test_pages_and_their_files_are_served(server):
    stylesheet = server.http.get("/").text.split('rel="stylesheet" href="')[1].split('"')[0]
    assert server.http.get(stylesheet).headers["Content-Type"].startswith("text/css")


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_past_64_kib_is_refused(server, chunked):
    pieces = [b" " * 1024] * 65
    answer = server.http.post("/api/v1/guests", content=pieces if chunked else b"".join(pieces))
    assert (answer.status_code, answer.json()["error"]["code"]) == (413, "too_large")
