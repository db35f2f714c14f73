"""Daphne has no back-pressure either way, so a client that floods or stops reading is cut off."""

from typing import Any

from daphne.ws_protocol import WebSocketProtocol

from games.refusals import Refusal
from games.web import answers
from games.web.bodies import MAX_BYTES

MAX_UNREAD_BYTES = 256 * 1024  # Beyond what the kernel holds.
MAX_WAITING_MESSAGES = 500
RESTARTING = 1012


class Socket(WebSocketProtocol):
    transport: Any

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

    def onMessageFrameBegin(self, length: int) -> None:
        if self.message_data_total_length + length > MAX_BYTES:  # Autobahn then closes with 1009.
            error = answers.error(Refusal("too_large"))
            self.serverSend(answers.message("error", id=None, error=error))
        super().onMessageFrameBegin(length)

    def serverSend(self, content: str, binary: bool = False) -> None:
        # Autobahn's sendMessage would apply the limit on incoming messages here too.
        if self.state == self.STATE_OPEN:
            self.sendFrame(opcode=self.MESSAGE_TYPE_TEXT, payload=content.encode())

    def close_for_restart(self) -> None:
        if self.state == self.STATE_OPEN:
            self.sendCloseFrame(code=RESTARTING)
