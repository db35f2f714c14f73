"""The whole site as one ASGI application. It starts its own background work under any server."""

import os

import django
from channels.routing import ProtocolTypeRouter, URLRouter

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "yacht_site.settings")
django.setup(set_prefix=False)

from games.routing import websocket_urlpatterns
from yacht_site.server.lifespan import lifespan, with_sweeper
from yacht_site.server.proxies import behind_proxies
from yacht_site.server.requests import SyncChainHandler, on_lasting_threads, with_whole_body
from yacht_site.server.static_files import with_static_files

http = with_static_files(with_whole_body(on_lasting_threads(SyncChainHandler())))
application = ProtocolTypeRouter(
    {
        "http": with_sweeper(behind_proxies(http)),
        "websocket": with_sweeper(behind_proxies(URLRouter(websocket_urlpatterns))),
        "lifespan": lifespan,
    }
)
