"""One socket at one table: it passes messages to the services, and events to the client."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from django.utils import timezone, translation

from games import text
from games.realtime import admission
from games.realtime.consumer import LimitedConsumer
from games.realtime.layer import hub
from games.refusals import Refusal
from games.rooms import broadcast, chat, play
from games.rooms.broadcast import Event
from games.rooms.protocol import incoming, outgoing
from games.rooms.room import seats_among
from games.runtime import writer
from games.runtime.threads import in_thread
from games.web import visitors

logger = logging.getLogger(__name__)
T = TypeVar("T")

_errands: set[asyncio.Task[None]] = set()  # The loop itself keeps only weak references.


class RoomConsumer(LimitedConsumer):
    code = ""
    user_id: int | None = None
    seats: list[int] | None = None
    version = 0
    early: list[Event] | None = None  # What happened while the socket was being admitted.

    async def connect(self) -> None:
        await self.accept()
        typed = self.scope["url_route"]["kwargs"]["code"]
        self.early = []
        try:
            self.require_room_for_socket()
            with suppress(Refusal):  # Admission refuses a malformed code, and counts it.
                self.code = text.clean_code(typed)
                # Join before reading, or a move in between would be missed.
                await hub.join(self.code, self)
            admitted = await in_thread(admission.admit, self.scope, typed, self.address)
        except Exception as error:
            self.turn_away(error)
        else:
            self.greet(admitted)

    def greet(self, admitted: admission.Admitted) -> None:
        early, self.early = self.early or [], None
        self.user_id = admitted.user_id
        state = broadcast.state(admitted.room)
        self.hear(state)
        hub.deliver(self.code, state)
        self.beat()
        if admitted.chat_history:
            self.post(admitted.chat_history)
        for event in early:
            self.hear(event)
        if (hold := hub.audiences[self.code].hold) and hold.version == self.version:
            self.hear(hold)
        hub.stirred.add(self.code)

    def release(self) -> None:
        if self.code:
            hub.leave(self.code, self)
            self.code = ""

    # From the room

    def hear(self, event: Event) -> None:
        if self.early is not None:
            if not self.closing:
                self.early.append(event)
        elif event.kind == broadcast.STATE:
            self.show(event)
        elif event.kind == broadcast.GONE:
            self.turn_away(Refusal("not_found"))
        elif event.kind == broadcast.RECHECK:
            if self.user_id in event.users:
                self.run_errand(self.recheck())
        elif event.kind != broadcast.SEATED or self.seats:
            self.post(event.text)

    def show(self, state: Event) -> None:
        if state.version <= self.version:
            return
        self.version = state.version
        self.post(state.text)
        before, self.seats = self.seats, seats_among(state.users, self.user_id)
        if self.seats != before:
            self.post(outgoing.message("you", id=self.user_id, seats=self.seats))
            if before == []:
                self.run_errand(self.send_chat_history())

    async def send_chat_history(self) -> None:
        self.post(await in_thread(chat.history, self.code))

    async def recheck(self) -> None:
        if await in_thread(admission.identify, self.scope) != self.user_id:
            raise Refusal("unauthenticated")

    # From the client

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        data: dict[str, Any] = {}
        try:
            try:
                if text_data is None:
                    raise incoming.invalid("message", "send text, not binary frames")
                data = incoming.read_json(text_data.encode())
            finally:  # After reading, so that this refusal carries the message's id too.
                self.spend_message()
            await self.act(data)
        except Exception as error:
            retry_id = data.get("id")
            self.refuse(error, retry_id if isinstance(retry_id, str) else None)

    async def act(self, data: dict[str, Any]) -> None:
        try:
            sent = incoming.parse(incoming.MESSAGE, data)
        except Refusal:
            # Who is asking comes before the form of a move.
            if data.get("type") in ("roll", "score") and not self.seats:
                raise Refusal("not_seated" if self.user_id else "unauthenticated") from None
            raise
        if isinstance(sent, incoming.Ping):
            self.beat()
        elif self.user_id is None:
            raise Refusal("unauthenticated")
        elif isinstance(sent, incoming.AnyMove):
            await self.move(self.user_id, sent)
        elif isinstance(sent, incoming.Hold):
            version = await self.in_batch(partial(play.check_hold, self.user_id, self.code, sent))
            held = outgoing.message("hold", seq=sent.seq, hold=sent.hold)
            hub.send(self.code, Event(broadcast.HOLD, held, version))
        elif isinstance(sent, incoming.Chat):
            await in_thread(chat.say, self.user_id, self.code, sent.text)
        else:
            await in_thread(chat.say, self.user_id, self.code, "", sent.reaction)

    async def move(self, user_id: int, sent: incoming.AnyMove) -> None:
        outcome = await asyncio.wrap_future(play.move(user_id, self.code, sent))
        if outcome.was_retry:
            self.post(broadcast.state(outcome.room).text)

    def beat(self) -> None:
        now = outgoing.moment(timezone.now())
        self.post(outgoing.message("heartbeat", version=self.version, now=now))

    # Saying no

    def refuse(self, error: Exception, retry_id: str | None = None) -> Refusal:
        refusal = visitors.as_refusal(error)
        if refusal is None:
            logger.error("A socket's request failed", exc_info=error)
            refusal = Refusal("unavailable")
        with translation.override(admission.language(self.scope)):
            shown = outgoing.error(refusal)
        self.post(outgoing.message("error", id=retry_id and retry_id[:64], error=shown))
        return refusal

    def turn_away(self, error: Exception) -> None:
        self.hang_up(4000 + self.refuse(error).status)

    def run_errand(self, errand: Coroutine[Any, Any, None]) -> None:
        async def run() -> None:
            try:
                await errand
            except Exception as error:
                self.turn_away(error)

        _errands.add(task := asyncio.create_task(run()))
        task.add_done_callback(_errands.discard)

    def in_batch(self, work: Callable[[], T]) -> asyncio.Future[T]:
        return asyncio.wrap_future(writer.submit(work, self.code))
