from django.urls import path

from games.blocks import views

urlpatterns = [path("account/blocked/", views.blocked_players, name="blocked-players")]
