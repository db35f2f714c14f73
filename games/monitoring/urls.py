from django.urls import path

from games.monitoring import views

urlpatterns = [
    path("healthz", views.health, name="health"),
    path("metrics", views.prometheus, name="metrics"),
]
