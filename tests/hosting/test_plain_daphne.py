"""What Daphne does without `yacht_site.server`. When one fails, its workaround can go."""

import json
import sys

import pytest

from tests.clients import Socket
from tests.servers import Server

pytestmark = pytest.mark.services

APP = """
import json

async def app(scope, receive, send):
    await receive()
    if scope["type"] == "websocket":
        await send({"type": "websocket.accept"})
        await receive()
    else:
        await send({"type": "http.response.start", "status": 200})
        await send({"type": "http.response.body", "body": json.dumps(scope["root_path"]).encode()})
"""


@pytest.fixture
def daphne(tmp_path):
    (tmp_path / "plain.py").write_text(APP)
    command = [sys.executable, "-m", "daphne", "plain:app"]
    with Server(tmp_path, command=command, PYTHONPATH=str(tmp_path)) as server:
        yield server


def test_it_takes_a_body_of_any_size(daphne):
    assert daphne.http.post("/", content=b"x" * 20_000_000).status_code == 200


def test_it_lets_a_client_choose_the_root_path(daphne):
    assert json.loads(daphne.http.get("/", headers={"Daphne-Root-Path": "/x"}).text) == "/x"


def test_it_drops_sockets_on_sigterm_without_a_close_code(daphne):
    with Socket(daphne, "any") as socket:
        daphne.stop()
        assert socket.close_code() == 1006
