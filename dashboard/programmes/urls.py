from django.urls import path

from dashboard.programmes.web import coverage, lessons, outcomes

app_name = "programmes"

urlpatterns = [
    path("programmes", coverage.index, name="index"),
    path("programmes/<slug:key>", coverage.programme_page, name="programme"),
    path("programmes/<slug:key>/seances/<int:number>", lessons.lesson_page, name="lesson"),
    path("programmes/<slug:key>/seances/<int:number>/synthese", lessons.summary, name="summary"),
    path("teacher/parties/<slug:slug>/seances/<int:number>", lessons.in_game, name="game_lesson"),
    path("teacher/parties/<slug:slug>/programme", outcomes.outcomes_page, name="outcomes"),
]
