from django.urls import path

from dashboard.peers.web import views

app_name = "peer_ratings"

urlpatterns = [
    path("teacher/parties/<slug:slug>/pairs", views.teacher, name="teacher"),
    path("partie/<slug:slug>/pairs", views.rate, name="rate"),
]
