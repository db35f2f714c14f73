from django.urls import path

from games.moderation import views

urlpatterns = [path("players/<int:player>/report/", views.player_dialog, name="report-player")]
