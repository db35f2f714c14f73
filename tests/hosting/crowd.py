"""Tables that play on through faults as browsers would, and remember what they saw."""

import itertools
import json
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
from websockets.exceptions import WebSocketException

from games.engine.verify import verify
from tests.backing import sql
from tests.clients import Person, Refused, Table, next_move
from tests.servers import PATIENCE, wait_until

PACE = 0.02  # Seconds between a table's moves.


def via(server, person):
    """The same person at another server."""
    twin = Person(server, token=person.token)
    twin.id = person.id
    return twin


def stored(pair, query):
    return sql(pair[0].environment["DATABASE_URL"], query)


class Crowd:
    """`with Crowd(servers) as crowd:`. On the way out each table finishes its game, and every
    move that anyone saw is looked up in the records."""

    def __init__(self, servers, tables=4):
        self.servers = servers
        self.people = [[Person(servers[0], name) for name in ("Ada", "Bo")] for _ in range(tables)]
        self.moves = [0] * tables
        self.seen = []  # Snapshots.
        self.refusals = Counter()
        self.close_codes = Counter()
        self.winding_up = self.giving_up = False

    def __enter__(self):
        self.pool = ThreadPoolExecutor(len(self.people))
        self.tables = [self.pool.submit(self.play, at) for at in range(len(self.people))]
        try:
            self.plays_on()
        except BaseException:
            self.giving_up = True
            raise
        return self

    def __exit__(self, error, *details):
        self.winding_up = True
        try:
            if not error:
                for table in self.tables:
                    table.result(PATIENCE)
                self.check_records(self.servers[0])
        finally:
            self.giving_up = True
            self.pool.shutdown(wait=False)

    def plays_on(self, moves=3):
        """Waits until both people at every table have seen that many more moves."""
        goals = [made + moves for made in self.moves]

        def reached():
            for table in self.tables:
                assert not table.done(), table.exception()
            return all(made >= goal for made, goal in zip(self.moves, goals, strict=True))

        wait_until(reached, "play to go on")

    def check_records(self, server):
        visitor = Person(server, name=None)
        records = {code: visitor.get(f"/games/{code}/record") for code in self.codes}
        for record in records.values():
            assert verify(json.dumps(record).encode()).dice_checked
        for game in self.seen:
            assert_recorded(game, records[game["code"]])

    @property
    def codes(self):
        return {game["code"] for game in self.seen}

    def play(self, at):
        code = None
        for attempt in itertools.count(at):
            if self.giving_up or (self.winding_up and code is None):
                return
            # The two sit at different servers, until one is gone.
            places = [attempt, attempt + (attempt // len(self.servers) + 1) % 2]
            servers = [self.servers[place % len(self.servers)] for place in places]
            people = list(map(via, servers, self.people[at]))
            try:
                code = code or Table(*people).code
                self.play_out(at, people, code)
                code = None
            except Refused as refused:
                self.refusals[refused.code] += 1
            except (OSError, WebSocketException, httpx.TransportError) as error:
                if closing := getattr(error, "rcvd", None):
                    self.close_codes[closing.code] += 1
            time.sleep(PACE)

    def play_out(self, at, people, code):
        with ExitStack() as stack:
            sockets = [stack.enter_context(person.socket(code)) for person in people]
            shown = [self.watch(socket, 0) for socket in sockets]
            while (game := max(shown, key=lambda game: game["seq"]))["turn"] and not self.giving_up:
                seat, seq = game["turn"]["seat"], game["seq"]
                sockets[seat].send(**next_move(game), id=f"move-{seq}")
                for watcher in (seat, 1 - seat):
                    shown[watcher] = self.watch(sockets[watcher], seq + 1)
                self.moves[at] += 1
                time.sleep(0 if self.winding_up else PACE)

    def watch(self, socket, seq):
        while True:
            message = socket.receive()
            if message["type"] == "error":
                raise Refused(0, message["error"])
            if message["type"] == "state":
                self.seen.append(message["game"])
                if message["game"]["seq"] >= seq:
                    return message["game"]


def assert_recorded(game, record):
    """The verifier has checked that each `seq` is there once; this, that it is the move seen."""
    if game["seq"]:
        move = record["moves"][game["seq"] - 1]
        seen = game["turn"] if move["type"] == "roll" else game["last_score"]
        facts = ["seat", "dice"] if move["type"] == "roll" else ["seq", "category", "points"]
        assert [move[fact] for fact in facts] == [seen[fact] for fact in facts]
