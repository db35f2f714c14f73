"""Bounds what requests can cost, before Django's handler gets them."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from asgiref.sync import ThreadSensitiveContext
from django.conf import settings

from games.refusals import Refusal
from games.web import answers
from yacht_site.server.types import App, Receive, Scope, Send

# Enough that those waiting for a solver table or a password hash leave some for moves.
THREADS = 64


def with_capped_body(app: App) -> App:
    """Under a server that streams bodies, Django would spool any size."""

    async def read_first(scope: Scope, receive: Receive, send: Send) -> None:
        body = bytearray()
        while (message := await receive())["type"] == "http.request":
            body += message.get("body", b"")
            if len(body) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
                return await _refuse(send)
            if not message.get("more_body"):
                break
        unread = [{**message, "body": bytes(body)}]

        async def receive_again() -> object:
            return unread.pop() if unread else await receive()

        return await app(scope, receive_again, send)

    return read_first


def on_lasting_threads(app: App) -> App:
    """Django would start a thread for every request, without limit, and connect to SQLite anew."""
    idle: asyncio.LifoQueue[ThreadPoolExecutor] = asyncio.LifoQueue()
    for _ in range(THREADS):
        idle.put_nowait(ThreadPoolExecutor(1, thread_name_prefix="yacht-request"))

    async def take_turn(scope: Scope, receive: Receive, send: Send) -> None:
        answer: list[object] = []  # Sent afterwards, so that a slow reader holds no thread.

        async def keep(message: object) -> None:
            answer.append(message)

        thread = await idle.get()
        try:
            async with ThreadSensitiveContext(executor=thread):
                await app(scope, receive, keep)
        finally:
            # A view goes on when its client hangs up, and the next must not queue behind it.
            free = asyncio.get_running_loop().run_in_executor(thread, lambda: None)
            free.add_done_callback(lambda _: idle.put_nowait(thread))
        for message in answer:
            await send(message)

    return take_turn


def too_large() -> bytes:
    return answers.answer({"error": answers.error(Refusal("too_large"))}).content


async def _refuse(send: Send) -> None:
    headers = [(b"content-type", b"application/json")]
    await send({"type": "http.response.start", "status": 413, "headers": headers})
    await send({"type": "http.response.body", "body": too_large()})
