"""The whole site as one ASGI application. It starts its own background work under any server."""

import os

import django
from channels.routing import ProtocolTypeRouter, URLRouter

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "yacht_site.settings")
django.setup(set_prefix=False)

from games.routing import websocket_urlpatterns
from yacht_site.server.lanes import in_lanes
from yacht_site.server.lifespan import lifespan, with_sweeper
from yacht_site.server.proxies import behind_proxies
from yacht_site.server.requests import SyncChainHandler, with_rate_limit, with_whole_body
from yacht_site.server.static_files import with_static_files

http = with_rate_limit(with_static_files(with_whole_body(in_lanes(SyncChainHandler()))))
application = ProtocolTypeRouter(
    {
        "http": with_sweeper(behind_proxies(http)),
        "websocket": with_sweeper(behind_proxies(URLRouter(websocket_urlpatterns))),
        "lifespan": lifespan,
    }
)
