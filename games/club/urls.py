from django.urls import path

from games.club import views

urlpatterns = [
    path("enter/", views.Enter.as_view(), name="enter"),
    path("about/", views.about, name="about"),
]
