"""A WebSocket consumer that bounds what a client can cost: sockets, messages and backlog."""

import asyncio
import time
from collections import Counter, deque
from typing import Any

from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

from games.refusals import Refusal
from games.runtime import limits, metrics

SOCKETS_AN_ADDRESS = 250
MESSAGES_A_SECOND = 50
MESSAGE_BURST = 200
REFUSALS_UNTIL_CLOSED = 100
MAX_UNSENT = 500
TOO_MUCH = 4429

open_sockets: Counter[str] = Counter()  # By address.


class LimitedConsumer(AsyncWebsocketConsumer):
    count = 0  # Of all open sockets in this process.

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels' own loop makes two tasks and a thread hop for every message.
        self.scope, self.base_send = scope, send
        self.address = limits.network((scope.get("client") or [""])[0])
        self.unsent: deque[dict[str, Any]] | None = None
        self.closing = False
        self.allowance, self.allowed_at = float(MESSAGE_BURST), time.monotonic()
        open_sockets[self.address] += 1
        LimitedConsumer.count += 1
        metrics.SOCKETS.inc()
        try:
            while True:
                await self.dispatch(await receive())
        except StopConsumer:
            pass
        finally:
            self.closing = True
            LimitedConsumer.count -= 1
            metrics.SOCKETS.dec()
            open_sockets[self.address] -= 1
            if not open_sockets[self.address]:
                del open_sockets[self.address]
            self.release()

    async def dispatch(self, message: dict[str, Any]) -> None:
        if message["type"] == "websocket.disconnect":
            raise StopConsumer
        if message["type"] == "websocket.connect":
            await self.connect()
        elif not self.closing:
            await self.receive(message.get("text"), message.get("bytes"))

    def release(self) -> None:
        """Runs however the socket ends, which `disconnect` does not."""

    def require_room_for_socket(self) -> None:
        crowded = settings.RATE_LIMITS and open_sockets[self.address] > SOCKETS_AN_ADDRESS
        if crowded or self.count > settings.MAX_SOCKETS:
            raise Refusal("rate_limited", retry_after=30)

    def spend_message(self) -> None:
        if not settings.RATE_LIMITS:
            return
        now = time.monotonic()
        earned = (now - self.allowed_at) * MESSAGES_A_SECOND
        self.allowance, self.allowed_at = min(MESSAGE_BURST, self.allowance + earned) - 1, now
        if self.allowance < -REFUSALS_UNTIL_CLOSED:
            self.hang_up(TOO_MUCH)
        if self.allowance < 0:
            raise Refusal("rate_limited")

    def post(self, text: str) -> None:
        """Sends without waiting, so that one slow reader never holds up a room."""
        if self.unsent and len(self.unsent) >= MAX_UNSENT:
            self.unsent.clear()
            self.hang_up(TOO_MUCH)
        self._queue({"type": "websocket.send", "text": text})

    def hang_up(self, code: int) -> None:
        self._queue({"type": "websocket.close", "code": code})
        self.closing = True

    def _queue(self, message: dict[str, Any]) -> None:
        if self.closing:
            return
        if self.unsent is None:
            self.unsent = deque()
            self.sender = asyncio.create_task(self._send_queued(self.unsent))
        self.unsent.append(message)

    async def _send_queued(self, unsent: deque[dict[str, Any]]) -> None:
        try:
            while unsent:
                await self.base_send(unsent.popleft())
        except Exception:  # Each server has its own error for a socket that has just closed.
            self.closing = True
        self.unsent = None
