"""Channels' dispatch loop, without its new task and its thread hop for every message."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer

from games.realtime.relay import Message


class QuickConsumer(AsyncWebsocketConsumer):
    """Handlers run one at a time and in order, as in any consumer."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.scope, self.base_send = scope, send
        self.channel_layer = get_channel_layer(self.channel_layer_alias)
        self.channel_name = await self.channel_layer.new_channel()
        turn = asyncio.Lock()

        async def listen(source: Callable[[], Awaitable[Message]]) -> None:
            while True:
                message = await source()
                async with turn:
                    await self.dispatch(message)

        sources = [receive, partial(self.channel_layer.receive, self.channel_name)]
        listeners = [asyncio.create_task(listen(source)) for source in sources]
        try:
            await asyncio.gather(*listeners)
        except StopConsumer:
            pass
        finally:
            for listener in listeners:
                listener.cancel()

    async def dispatch(self, message: Message) -> None:
        await getattr(self, get_handler_name(message))(message)
