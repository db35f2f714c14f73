from django.urls import include, path

from games.api import api
from games.views import home, site, table

urlpatterns = [
    path("", home.home, name="home"),
    path("join/", home.join, name="join"),
    path("g/<str:code>/", table.table, name="table"),
    path("g/<str:code>/qr.svg", table.qr_code, name="table-qr"),
    path("link/", site.device_link, name="device-link"),
    path("manifest.webmanifest", site.manifest, name="manifest"),
    path("", include("games.views.accounts.urls")),
    path("", include("games.views.community.urls")),
    path("", include("games.views.study.urls")),
    path("healthz", site.health, name="health"),
    path("api/v1/", api.urls),
]
