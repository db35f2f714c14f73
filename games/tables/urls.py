from django.urls import path

from games.tables import views

urlpatterns = [
    path("g/<str:code>/table/", views.table_page, name="table"),
]
