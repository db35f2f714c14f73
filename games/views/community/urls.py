from django.urls import path

from games.views.community import daily, leaderboard, profile, quick_match

urlpatterns = [
    path("profile/", profile.overview, name="profile"),
    path("profile/games/", profile.history, name="history"),
    path("profile/opponents/", profile.opponents, name="opponents"),
    path("players/<int:player>/", profile.overview, name="profile"),
    path("players/<int:player>/games/", profile.history, name="history"),
    path("players/<int:player>/opponents/", profile.opponents, name="opponents"),
    path("leaderboard/", leaderboard.leaderboard, name="leaderboard"),
    path("daily/", daily.challenge, name="daily"),
    path("daily/<str:day>/", daily.challenge, name="daily"),
    path("quick-match/", quick_match.quick_match, name="quick-match"),
]
