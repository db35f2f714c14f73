from django.urls import path

from games.matchmaking import views

urlpatterns = [
    path("quick-match/", views.quick_match, name="quick-match"),
]
