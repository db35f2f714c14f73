from django.urls import path

from games.invitations import views

urlpatterns = [
    path("g/<str:code>/invite/", views.to_room, name="invite-to-room"),
    path("players/<int:player>/invite/", views.to_new_game, name="invite-player"),
]
