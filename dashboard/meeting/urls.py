from django.urls import include, path

from dashboard.meeting.web import documents, juror, pupil, teacher

app_name = "meeting"

game = [
    path("", teacher.overview, name="teacher"),
    path("/grille", teacher.rubric, name="rubric"),
    path("/documents.zip", documents.every_file, name="every_file"),
    path("/equipes/<int:number>", teacher.team, name="team"),
    path("/equipes/<int:number>.<slug:suffix>", documents.file_of_team, name="file_of_team"),
    path("/jury/cartes", teacher.cards, name="cards"),
    path("/jury/fermer", teacher.revoke, name="revoke_all"),
    path("/jury/<int:juror_id>/fermer", teacher.revoke, name="revoke"),
    path("/jury/<int:juror_id>/rouvrir", teacher.renew, name="renew"),
    path("/jury/<int:juror_id>/retirer", teacher.remove, name="remove"),
]

urlpatterns = [
    path("teacher/parties/<slug:slug>/assemblee", include(game)),
    path("partie/<slug:slug>/assemblee", pupil.meeting, name="pupil"),
    path("partie/<slug:slug>/assemblee.<slug:suffix>", documents.own_file, name="own_file"),
    path("jury/<slug:token>", juror.teams, name="juror"),
    path("jury/<slug:token>/<int:team_id>", juror.sheet, name="sheet"),
    path("jury/<slug:token>/<int:team_id>.pdf", juror.report, name="report"),
]
