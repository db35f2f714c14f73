"""The whole site as one ASGI application. It starts its own background work under any server."""

import os
from typing import Any

import django
from asgiref.sync import sync_to_async
from channels.routing import URLRouter
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError
from django.urls import re_path

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "yacht_site.settings")
django.setup(set_prefix=False)

from games import sweeper  # noqa: E402  These need Django set up.
from games.rooms.consumer import RoomConsumer  # noqa: E402
from yacht_site.database import preparation  # noqa: E402
from yacht_site.server import proxies  # noqa: E402
from yacht_site.server.handler import Pages  # noqa: E402

pages = Pages()
table = RoomConsumer.as_asgi()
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
        await sync_to_async(preparation.prepare)()
    except (CommandError, ImproperlyConfigured) as error:
        await send({"type": "lifespan.startup.failed", "message": str(error)})
        return
    sweeper.start()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    await send({"type": "lifespan.shutdown.complete"})
