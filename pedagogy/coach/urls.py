from django.urls import path

from pedagogy.coach.web import pages

app_name = "coach"
urlpatterns = [
    path("partie/<slug:slug>/coach", pages.conversation, name="conversation"),
    path("teacher/parties/<slug:slug>/coach", pages.transcript, name="transcript"),
]
