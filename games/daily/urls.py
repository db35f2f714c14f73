from django.urls import path

from games.daily import views

urlpatterns = [
    path("daily/", views.day_page, name="daily"),
    path("daily/<str:day>/", views.day_page, name="daily"),
]
