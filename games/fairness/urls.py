from django.urls import path

from games.fairness import views

urlpatterns = [
    path("fairness/", views.fairness, name="fairness"),
]
