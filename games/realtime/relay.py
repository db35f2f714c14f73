"""Carries events between processes over Channels' Redis pub/sub layer.

Nothing depends on it: while Redis is down events are dropped, and tables catch up from the
database.
"""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import count

from channels.layers import get_channel_layer
from django.utils import timezone

from games.rooms.events import EVERYONE, Event

logger = logging.getLogger(__name__)

MAX_UNSENT = 10_000
PATIENCE_SECONDS = 1
# Both are less than the second that the layer waits before it reconnects.
PULSE_SECONDS = 0.5
SILENCE = timedelta(seconds=0.8)


class Relay:
    def __init__(self, deliver: Callable[[str, Event], None]) -> None:
        self.deliver = deliver
        self.layer = get_channel_layer()
        self.channel = ""
        self.wanted = {EVERYONE}
        self.followed: set[str] = set()
        self.wanted_changed = asyncio.Event()
        self.caught_up = asyncio.Event()
        self.unsent: asyncio.Queue[tuple[str, Event]] = asyncio.Queue(MAX_UNSENT)
        self.is_down = False
        self.heard_at = timezone.now()  # Its own last pulse.
        self.deaf_since: datetime | None = None
        self.gaps: list[datetime] = []  # When events began to be lost, once all arrive again.
        self.tasks = [asyncio.create_task(self._subscribe()), asyncio.create_task(self._publish())]

    async def follow(self, code: str) -> None:
        """Returns once the room's events arrive here, or soon after if Redis is down."""
        self.wanted.add(code)
        if code not in self.followed:
            self.caught_up.clear()
            self.wanted_changed.set()
            try:
                patience = 0 if self.is_down else PATIENCE_SECONDS
                await asyncio.wait_for(self.caught_up.wait(), patience)
            except TimeoutError:
                self._note_loss()

    def unfollow(self, code: str) -> None:
        self.wanted.discard(code)
        self.wanted_changed.set()

    def send(self, code: str, event: Event) -> None:
        with suppress(asyncio.QueueFull):
            self.unsent.put_nowait((code, event))

    def _note_loss(self) -> None:
        self.deaf_since = self.deaf_since or self.heard_at
        self.wanted_changed.set()

    async def _subscribe(self) -> None:
        while True:
            # The layer must reconnect alone: two tasks that do so at once garble the handshake.
            while self.channel and timezone.now() - self.heard_at > SILENCE:
                await asyncio.sleep(PULSE_SECONDS / 5)
            self.wanted_changed.clear()
            if not await self._reaches_redis(self._match_subscriptions()):
                await asyncio.sleep(PATIENCE_SECONDS)
            elif not self.wanted_changed.is_set():
                self.caught_up.set()
                if self.deaf_since:
                    self.gaps.append(self.deaf_since)
                    self.deaf_since = None
                await self.wanted_changed.wait()

    async def _match_subscriptions(self) -> None:
        if not self.channel:
            self.channel = await self.layer.new_channel()
            self.tasks += [asyncio.create_task(self._receive()), asyncio.create_task(self._pulse())]
        for code in self.wanted - self.followed:
            await self.layer.group_add(code, self.channel)
            self.followed.add(code)
        for code in self.followed - self.wanted:
            self.followed.remove(code)
            await self.layer.group_discard(code, self.channel)

    async def _publish(self) -> None:
        while True:
            code, event = await self.unsent.get()
            message = {"type": "event", "from": self.channel, "json": json.dumps(event), "to": code}
            if not await self._reaches_redis(self.layer.group_send(code, message)):
                while not self.unsent.empty():  # They would be old news by the time it is back.
                    self.unsent.get_nowait()

    async def _pulse(self) -> None:
        """Sends itself numbers, since the layer does not say when it has lost messages."""
        for number in count():
            pulse = {"type": "pulse", "number": number}
            await self._reaches_redis(self.layer.send(self.channel, pulse))
            await asyncio.sleep(PULSE_SECONDS)

    async def _receive(self) -> None:
        expected = 0
        while True:
            message = await self.layer.receive(self.channel)
            if message["type"] == "pulse":
                if message["number"] != expected:
                    self._note_loss()
                expected, self.heard_at = message["number"] + 1, timezone.now()
            elif message["from"] != self.channel:
                kind, text, version, users = json.loads(message["json"])
                self.deliver(message["to"], Event(kind, text, version, tuple(users)))

    async def _reaches_redis(self, call: Awaitable[None]) -> bool:
        try:
            await call
        except Exception as error:  # The driver is optional, so its errors cannot be named.
            if not self.is_down:
                logger.warning("Redis is unreachable; tables catch up more slowly: %s", error)
            self.is_down = True
        else:
            self.is_down = False
        return not self.is_down
