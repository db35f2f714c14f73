"""The whole site as one ASGI application. It starts its own background work under any server."""

import os
from typing import Any

import django
from asgiref.sync import sync_to_async
from channels.routing import URLRouter
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase
from django.urls import re_path

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "yacht_site.settings")
django.setup(set_prefix=False)

from games import sweeper  # noqa: E402  These need Django set up.
from games.consumers import TableConsumer  # noqa: E402
from yacht_site import proxies  # noqa: E402


class Pages(ASGIHandler):
    """Runs a request in one thread hop. The views are sync, and Django's async chain would hop
    twice for each middleware."""

    def __init__(self) -> None:
        self.load_middleware(is_async=False)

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
    sweeper.start()
    if scope["type"] == "lifespan":
        for phase in ("startup", "shutdown"):
            await receive()
            await send({"type": f"lifespan.{phase}.complete"})
    else:
        handle = pages if scope["type"] == "http" else sockets
        await handle(proxies.resolve(scope), receive, send)
