"""Daphne has no back-pressure either way, so a client that floods or stops reading is cut off."""

import struct
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

from games.refusals import Refusal
from games.web import answers

MAX_UNREAD_BYTES = 256 * 1024  # Beyond what the kernel holds.
MAX_WAITING_MESSAGES = 500
RESTARTING = 1012


class Socket(WebSocketProtocol):
    transport: Any

    # Autobahn formats log lines and fires an event for every message, even with nobody listening.

    def dataReceived(self, data: bytes) -> None:
        self._dataReceived(data)

    def onMessageEnd(self) -> None:
        parts, self.message_data = self.message_data, []
        if not self.failedByMe:
            self.onMessage(b"".join(parts), self.message_is_binary)

    @classmethod
    def share_options(cls, factory: Any) -> None:
        """Autobahn would copy and pretty-print some forty options for each socket."""
        for option in cls.CONFIG_ATTRS:
            value = getattr(factory, option)
            setattr(cls, option, staticmethod(value) if callable(value) else value)
        cls.CONFIG_ATTRS = []

    def onOpen(self) -> None:
        # Twisted calls pauseProducing once more than bufferSize is waiting to be sent.
        self.transport.unregisterProducer()
        self.transport.bufferSize = MAX_UNREAD_BYTES
        self.transport.registerProducer(self, True)

    def pauseProducing(self) -> None:
        self.dropConnection(abort=True)

    def resumeProducing(self) -> None:
        pass

    def stopProducing(self) -> None:
        pass

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        if self.application_queue.qsize() < MAX_WAITING_MESSAGES:
            super().onMessage(payload, isBinary)
        else:
            self.dropConnection(abort=True)

    def serverSend(self, content: str, binary: bool = False) -> None:
        # Autobahn's sendMessage would apply the limit on incoming messages here too.
        if self.state == self.STATE_OPEN:
            self._write(text_frame(content))

    def _write(self, frame: bytes) -> None:
        """Straight to the kernel if nothing is waiting, sparing a round of the event loop."""
        if not (self.transport.dataBuffer or self.transport._tempDataLen):
            sent = self.transport.writeSomeData(frame)
            frame = frame[sent:] if isinstance(sent, int) else frame
        if frame:
            self.transport.write(frame)

    def _max_message_size_exceeded(self, *details: Any) -> None:
        error = answers.error(Refusal("too_large"))
        self.serverSend(answers.message("error", id=None, error=error))
        super()._max_message_size_exceeded(*details)

    def close_for_restart(self) -> None:
        if self.state == self.STATE_OPEN:
            self.sendCloseFrame(code=RESTARTING)


def text_frame(text: str) -> bytes:
    payload = text.encode()
    size = len(payload)
    if size < 126:
        return struct.pack("!BB", 0x81, size) + payload
    if size < 2**16:
        return struct.pack("!BBH", 0x81, 126, size) + payload
    return struct.pack("!BBQ", 0x81, 127, size) + payload
