from django.urls import path, re_path

from games.views.community import daily, leaderboard, profile, quick_match

PLAYER = r"^players/(?P<player>[0-9]{1,15})/"

urlpatterns = [
    path("profile/", profile.overview, name="profile"),
    path("profile/games/", profile.history, name="history"),
    path("profile/opponents/", profile.opponents, name="opponents"),
    re_path(PLAYER + "$", profile.overview, name="profile"),
    re_path(PLAYER + "games/$", profile.history, name="history"),
    re_path(PLAYER + "opponents/$", profile.opponents, name="opponents"),
    path("leaderboard/", leaderboard.leaderboard, name="leaderboard"),
    path("daily/", daily.challenge, name="daily"),
    path("daily/<str:day>/", daily.challenge, name="daily"),
    path("quick-match/", quick_match.quick_match, name="quick-match"),
]
