"""The whole site as one ASGI application. It starts its own background work under any server."""

import os
from typing import Any

import django
from asgiref.sync import sync_to_async
from channels.routing import URLRouter
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.handlers.asgi import ASGIHandler
from django.core.management import CommandError
from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.urls import re_path

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "yacht_site.settings")
django.setup(set_prefix=False)

from games import sweeper  # noqa: E402  These need Django set up.
from games.consumers import TableConsumer  # noqa: E402
from games.protocol import outgoing  # noqa: E402
from games.refusals import Refusal  # noqa: E402
from yacht_site import databases, proxies  # noqa: E402


class Pages(ASGIHandler):
    """Runs a request in one thread hop. The views are sync, and Django's async chain would hop
    twice for each middleware."""

    def __init__(self) -> None:
        self.load_middleware(is_async=False)

    async def handle(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        """Caps the body under servers that stream it, where Django would spool any size."""
        received = 0

        async def receive_capped() -> Any:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
                raise Refusal("too_large")
            return message

        try:
            await super().handle(scope, receive_capped, send)
        except Refusal as refusal:
            answer = JsonResponse({"error": outgoing.error(refusal)}, status=refusal.status)
            await self.send_response(answer, send)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await sync_to_async(self.get_response)(request)


pages = Pages()
table = TableConsumer.as_asgi()
sockets = URLRouter(
    [
        re_path(r"^ws/games/(?P<code>[^/]+)/?$", table),
        re_path(r"", table, {"code": ""}),  # Closes with 4404 like any unknown room.
    ]
)


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    if scope["type"] == "lifespan":
        await lifespan(receive, send)
    else:
        sweeper.start()  # For a server without a lifespan.
        handle = pages if scope["type"] == "http" else sockets
        await handle(proxies.resolve(scope), receive, send)


async def lifespan(receive: Any, send: Any) -> None:
    await receive()
    try:
        await sync_to_async(databases.prepare)()
    except (CommandError, ImproperlyConfigured) as error:
        await send({"type": "lifespan.startup.failed", "message": str(error)})
        return
    sweeper.start()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    await send({"type": "lifespan.shutdown.complete"})
