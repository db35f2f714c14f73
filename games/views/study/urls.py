from django.urls import path

from games.views.study import calculator, fairness, replay, review, rules

urlpatterns = [
    path("rules/", rules.rules, name="rules"),
    path("calculator/", calculator.calculator, name="calculator"),
    path("fairness/", fairness.fairness, name="fairness"),
    path("g/<str:code>/review/", review.review, name="review"),
    path("g/<str:code>/replay/", replay.replay, name="replay"),
]
