from django.urls import path

from games.practice import views

urlpatterns = [
    path("practice/", views.practice, name="practice"),
    path("practice/bots/<str:variant>/<int:number>/", views.exercise, name="practice-exercise"),
    path("practice/<str:code>/<int:seq>/", views.mistake, name="practice-mistake"),
]
