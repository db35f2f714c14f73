from django.urls import path

from games.profiles import views

urlpatterns = [
    path("profile/", views.overview, name="profile"),
    path("profile/games/", views.history, name="history"),
    path("profile/opponents/", views.opponents, name="opponents"),
    path("players/<int:player>/", views.overview, name="profile"),
    path("players/<int:player>/games/", views.history, name="history"),
    path("players/<int:player>/opponents/", views.opponents, name="opponents"),
]
