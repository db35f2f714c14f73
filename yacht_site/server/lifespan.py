"""Starts the site's background work under a server other than `serve`."""

from asgiref.sync import sync_to_async
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError

from games import sweeper
from yacht_site.database import preparation
from yacht_site.server.types import App, Receive, Scope, Send


async def lifespan(scope: Scope, receive: Receive, send: Send) -> None:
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


def with_sweeper(app: App) -> App:
    """For a server without a lifespan, such as plain Daphne."""

    async def start_first(scope: Scope, receive: Receive, send: Send) -> None:
        sweeper.start()
        await app(scope, receive, send)

    return start_first
