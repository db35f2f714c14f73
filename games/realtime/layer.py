"""This process's sockets, by room. It replaces Channels' in-memory layer, which scans every
channel on every call and is not thread-safe."""

import asyncio
from dataclasses import dataclass, field
from functools import partial
from typing import Protocol

from django.conf import settings
from django.db import transaction

from games.realtime.relay import Relay
from games.rooms.events import EVERYONE, HOLD, RECHECK, STATE, Event


class Listener(Protocol):
    user_id: int | None

    def hear(self, event: Event) -> None: ...


@dataclass(slots=True)
class Audience:
    listeners: set[Listener] = field(default_factory=set)
    version: int = 0  # Of the newest snapshot that they were sent.
    owners: tuple[int | None, ...] = ()
    hold: Event | None = None


class Hub:
    """Its methods run on the event loop, except where they say otherwise."""

    def __init__(self) -> None:
        self.loop: asyncio.AbstractEventLoop | None = None
        self.relay: Relay | None = None
        self.audiences: dict[str, Audience] = {}
        self.stirred: set[str] = set()  # Rooms whose presence has yet to be stored and told.

    def start(self) -> None:
        self.loop = asyncio.get_running_loop()
        if settings.REDIS_URL:
            self.relay = Relay(self.deliver)

    async def join(self, code: str, listener: Listener) -> None:
        self.audiences.setdefault(code, Audience()).listeners.add(listener)
        if self.relay:
            await self.relay.follow(code)

    def leave(self, code: str, listener: Listener) -> None:
        audience = self.audiences[code]
        audience.listeners.remove(listener)
        self.stirred.add(code)
        if not audience.listeners:
            del self.audiences[code]
            if self.relay:
                self.relay.unfollow(code)

    def send(self, code: str, event: Event) -> None:
        self.deliver(code, event)
        if self.relay:
            self.relay.send(code, event)

    def deliver(self, code: str, event: Event) -> None:
        """Tells this process's sockets alone."""
        if code == EVERYONE and event.kind == RECHECK:
            for room in list(self.audiences):
                self.deliver(room, event)
        elif audience := self.audiences.get(code):
            if event.kind == STATE and event.version > audience.version:
                if event.users != audience.owners:
                    self.stirred.add(code)
                audience.version, audience.owners = event.version, event.users
            elif event.kind == HOLD:
                audience.hold = event
            for listener in audience.listeners:
                listener.hear(event)

    def deliver_soon(self, code: str, event: Event) -> None:
        """`deliver`, from any thread."""
        if self.loop:
            self.loop.call_soon_threadsafe(self.deliver, code, event)

    def versions(self) -> dict[str, int]:
        """From any thread: the newest snapshot that each room here was sent."""
        return {code: audience.version for code, audience in self.audiences.copy().items()}

    def visitors(self, code: str) -> list[int | None]:
        """From any thread: who is behind each socket of a room."""
        audience = self.audiences.get(code)
        return [listener.user_id for listener in audience.listeners.copy()] if audience else []


hub = Hub()


def publish(code: str, event: Event) -> None:
    """Tells a room, from any thread. Outside a server it does nothing, and tables catch up."""
    if hub.loop:
        hub.loop.call_soon_threadsafe(hub.send, code, event)


def after_commit(code: str, event: Event) -> None:
    transaction.on_commit(partial(publish, code, event))
