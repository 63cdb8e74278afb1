from django.urls import path

from pedagogy.roles.web import pupil, teacher

app_name = "roles"
urlpatterns = [
    path("partie/<slug:slug>/poste", pupil.desk, name="desk"),
    path("teacher/parties/<slug:slug>/postes", teacher.overview, name="teacher"),
    path("teacher/parties/<slug:slug>/postes/<int:number>", teacher.team, name="team"),
]
