"""Daphne has no back-pressure, so a client that floods is cut off."""

import struct
from functools import lru_cache
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

from games.refusals import Refusal
from games.web import answers
from games.web.bodies import MAX_BYTES

MAX_WAITING_MESSAGES = 500
RESTARTING = 1012


class Socket(WebSocketProtocol):
    transport: Any

    def onOpen(self) -> None:
        self.transport.unregisterProducer()  # The HTTP channel, which has handed over.

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        if self.application_queue.qsize() < MAX_WAITING_MESSAGES:
            super().onMessage(payload, isBinary)
        else:
            self.dropConnection(abort=True)

    def onMessageFrameBegin(self, length: int) -> None:
        if self.message_data_total_length + length > MAX_BYTES:  # Autobahn then closes with 1009.
            error = answers.error(Refusal("too_large"))
            self.serverSend(answers.message("error", id=None, error=error))
        super().onMessageFrameBegin(length)

    def serverSend(self, content: str, binary: bool = False) -> None:
        # Autobahn's sendMessage would apply the limit on incoming messages here too.
        if self.state == self.STATE_OPEN:
            self.transport.send_at_once(text_frame(content))

    def close_for_restart(self) -> None:
        if self.state == self.STATE_OPEN:
            self.sendCloseFrame(code=RESTARTING)


@lru_cache(maxsize=8)  # A room's sockets are sent the same text one after another.
def text_frame(text: str) -> bytes:
    payload = text.encode()
    size = len(payload)
    if size < 126:
        return struct.pack("!BB", 0x81, size) + payload
    if size < 2**16:
        return struct.pack("!BBH", 0x81, 126, size) + payload
    return struct.pack("!BBQ", 0x81, 127, size) + payload
