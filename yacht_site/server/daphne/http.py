"""Daphne reads a whole body into memory before Django sees it, so the cap belongs here."""

from typing import Any

from daphne.http_protocol import WebRequest

from games.web import bodies
from yacht_site.server.requests import too_large

LINGER_SECONDS = 5


class CappedRequest(WebRequest):
    received = 0
    refused = False

    def gotLength(self, length: int | None) -> None:
        super().gotLength(0)  # In memory: without a length Twisted would open a file.
        if length and length > bodies.MAX_BYTES:
            self.refuse()

    def handleContentChunk(self, data: bytes) -> None:
        self.received += len(data)
        if self.received > bodies.MAX_BYTES:
            self.refuse()
        if not self.refused:
            super().handleContentChunk(data)

    def requestReceived(self, command: bytes, path: bytes, version: bytes) -> None:
        if not self.refused:
            super().requestReceived(command, path, version)

    def refuse(self) -> None:
        if self.refused:
            return
        self.refused = True
        body = too_large()
        channel: Any = self.channel
        channel.transport.write(
            b"HTTP/1.1 413 Content Too Large\r\nContent-Type: application/json\r\n"
            b"Connection: close\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body)
        )
        # Closing on a client that is still sending would reset it before it reads the answer.
        channel.callLater(LINGER_SECONDS, channel.transport.abortConnection)
