from django.urls import path

from dashboard.exams.web import candidate, student, teacher

app_name = "exam"
urlpatterns = [
    path("partie/<slug:slug>/examen", student.home, name="home"),
    path("partie/<slug:slug>/copie", student.paper, name="paper"),
    path("partie/<slug:slug>/copie/<int:number>", student.question, name="question"),
    path("teacher/parties/<slug:slug>/examen", teacher.room, name="teacher"),
    path("teacher/parties/<slug:slug>/examen/reglages", teacher.settings, name="settings"),
    path("teacher/parties/<slug:slug>/examen/corriges", teacher.release, name="release"),
    path("teacher/parties/<slug:slug>/examen/<int:seat_id>", candidate.candidate, name="candidate"),
]
