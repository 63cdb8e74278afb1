from django.urls import include, path

from dashboard.teacher import games, live, pupils, results

app_name = "teacher"

game = [
    path("", live.live, name="game"),
    path("/pouls", live.pulse, name="pulse"),
    path("/tours/<int:number>/clore", live.close, name="close"),
    path("/tours/<int:number>/rouvrir", live.reopen, name="reopen"),
    path("/tours/<int:number>/minuteur", live.countdown, name="countdown"),
    path("/equipes", live.resize, name="resize"),
    path("/equipes/<int:number>", live.observe, name="observe"),
    path("/eleves", pupils.pupils, name="pupils"),
    path("/eleves/<int:seat_id>", pupils.pupil, name="pupil"),
    path("/eleves/<int:seat_id>/placer", pupils.place, name="place"),
    path("/eleves/<int:seat_id>/retirer", pupils.remove, name="remove"),
    path("/resultats", results.results, name="results"),
    path("/supprimer", games.erase, name="erase"),
]

urlpatterns = [
    path("", games.games, name="games"),
    path("/nouvelle-partie", games.new_game, name="new_game"),
    path("/parties/<slug:slug>", include(game)),
]
