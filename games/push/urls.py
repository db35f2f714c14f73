from django.urls import path

from games.push import views

urlpatterns = [path("service-worker.js", views.service_worker, name="service-worker")]
