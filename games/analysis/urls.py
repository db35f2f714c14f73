from django.urls import path

from games.analysis.views import calculator, replay, review

urlpatterns = [
    path("calculator/", calculator.calculator, name="calculator"),
    path("g/<str:code>/review/", review.review, name="review"),
    path("g/<str:code>/replay/", replay.replay, name="replay"),
]
