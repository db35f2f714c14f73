"""The way of a request to Django's views, with bounds on what it can cost."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from asgiref.sync import ThreadSensitiveContext, sync_to_async
from django.conf import settings
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase

from games.refusals import Refusal
from games.web import answers
from yacht_site.server.types import App, Receive, Scope, Send

# Enough that those waiting for a solver table or a password hash leave some for moves.
THREADS = 64


class SyncChainHandler(ASGIHandler):
    """Django's handler, for a site whose views and middleware are all sync. Django would go back to
    the event loop between the two."""

    def __init__(self) -> None:
        self.load_middleware(is_async=False)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await sync_to_async(self.get_response)(request)


def with_whole_body(app: App) -> App:
    """Passes a request on once all of it is here, and from then on ignores a hang-up.

    Under a server that streams bodies, Django would spool any size. On a hang-up it would drop a
    request that has yet to start, although a move that was sent counts.
    """

    async def read_first(scope: Scope, receive: Receive, send: Send) -> None:
        body, more = bytearray(), True
        while more:
            if (message := await receive())["type"] == "http.disconnect":
                return
            body += message.get("body", b"")
            more = message.get("more_body", False)
            if len(body) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
                await _refuse(send)
                return
        unread: asyncio.Queue[object] = asyncio.Queue()
        unread.put_nowait({"type": "http.request", "body": bytes(body)})
        await app(scope, unread.get, send)

    return read_first


def on_lasting_threads(app: App) -> App:
    """Django would start a thread for every request, without limit, and connect to SQLite anew."""
    idle: asyncio.LifoQueue[ThreadPoolExecutor] = asyncio.LifoQueue()
    for _ in range(THREADS):
        idle.put_nowait(ThreadPoolExecutor(1, thread_name_prefix="yacht-request"))

    async def run_on(thread: ThreadPoolExecutor, scope: Scope, receive: Receive) -> list[object]:
        try:
            async with ThreadSensitiveContext(executor=thread):
                return await answer_of(app, scope, receive)
        finally:
            idle.put_nowait(thread)

    async def take_turn(scope: Scope, receive: Receive, send: Send) -> None:
        # Shielded, since Daphne cancels a request some seconds after its client has gone.
        for message in await asyncio.shield(run_on(await idle.get(), scope, receive)):
            await send(message)

    return take_turn


async def answer_of(app: App, scope: Scope, receive: Receive) -> list[object]:
    """To be sent afterwards, so that a slow reader holds no thread."""
    answer: list[object] = []

    async def keep(message: object) -> None:
        answer.append(message)

    await app(scope, receive, keep)
    return answer


def too_large() -> bytes:
    return answers.answer({"error": answers.error(Refusal("too_large"))}).content


async def _refuse(send: Send) -> None:
    headers = [(b"content-type", b"application/json")]
    await send({"type": "http.response.start", "status": 413, "headers": headers})
    await send({"type": "http.response.body", "body": too_large()})
