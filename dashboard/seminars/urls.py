from django.urls import include, path

from dashboard.seminars.web import live, projector, ranking, setup, students

app_name = "seminars"

seminar = [
    path("", live.live, name="live"),
    path("/pouls", live.pulse, name="pulse"),
    path("/faire-entrer", live.admit, name="admit"),
    path("/tours/<int:number>/rouvrir", live.reopen, name="reopen"),
    path("/eleves", students.students, name="students"),
    path("/eleves/repartir", students.split, name="split"),
    path("/eleves/deplacer", students.move, name="move"),
    path("/eleves/confirmer", students.confirm, name="confirm"),
    path("/classement", ranking.ranking, name="ranking"),
    path("/projecteur", projector.lobby, name="projector"),
    path("/projecteur/<int:number>/classement", projector.podium, name="podium"),
    path("/projecteur/<int:number>/marches", projector.markets, name="markets"),
    path("/collegues", setup.colleagues, name="colleagues"),
    path("/collegues/<int:user_id>/marches/<int:number>", setup.entrust, name="entrust"),
    path("/deroule", setup.run_sheet, name="run_sheet"),
]

urlpatterns = [
    path("teacher/nouveau-seminaire", setup.new_seminar, name="new"),
    path("teacher/seminaires/<slug:slug>", include(seminar)),
    path("partie/<slug:slug>/seminaire", ranking.own_ranking, name="own_ranking"),
]
