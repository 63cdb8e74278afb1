from django.urls import path

from pedagogy.bank.web import pupil, teacher

app_name = "bank"
urlpatterns = [
    path("partie/<slug:slug>/prets", pupil.desk, name="desk"),
    path("teacher/parties/<slug:slug>/banque", teacher.overview, name="teacher"),
    path("teacher/parties/<slug:slug>/banque/<int:number>", teacher.team, name="team"),
]
