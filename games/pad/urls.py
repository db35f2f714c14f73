from django.urls import path

from games.pad import views

urlpatterns = [
    path("pad/", views.new_pad, name="new-pad"),
]
