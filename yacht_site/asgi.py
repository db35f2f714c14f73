"""The whole site as one ASGI application. It starts its own background work under any server."""

import os

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "yacht_site.settings")
pages = get_asgi_application()

from games.routing import websocket_urlpatterns
from yacht_site.server.lifespan import lifespan, with_sweeper
from yacht_site.server.proxies import behind_proxies
from yacht_site.server.requests import on_lasting_threads, with_whole_body
from yacht_site.server.static_files import with_static_files

http = with_static_files(with_whole_body(on_lasting_threads(pages)))
application = ProtocolTypeRouter(
    {
        "http": with_sweeper(behind_proxies(http)),
        "websocket": with_sweeper(behind_proxies(URLRouter(websocket_urlpatterns))),
        "lifespan": lifespan,
    }
)
