from django.urls import include, path

from games import features
from games.api import api

urlpatterns = [
    *(path("", include(urls)) for urls in features.modules("urls")),
    path("api/v1/", api.urls),
]
