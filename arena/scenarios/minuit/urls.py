from django.urls import URLPattern, URLResolver, include, path

from arena.scenarios.minuit.web import (
    agency,
    control_room,
    duels,
    jobs,
    poaches,
    puzzles,
    results,
    rulebook,
    troupe,
)

team = [
    path("", agency.home, name="agency"),
    path("/ville", agency.districts, name="city"),
    path("/missions", agency.mission_list, name="missions"),
    path("/prestige", agency.prestige, name="prestige"),
    path("/troupe", troupe.roster, name="troupe"),
    path("/troupe/<int:artist_id>", troupe.artist_page, name="artist"),
    path("/passe", duels.houses, name="duel"),
    path("/coaching", puzzles.coaching, name="zip"),
    path("/banque", puzzles.challenge, name="bank"),
    path("/contrats", jobs.board, name="contracts"),
    path("/epreuves", jobs.ladder, name="trials"),
    path("/debauchage", poaches.scouting, name="poaching"),
    path("/resultats", results.results, name="results"),
    path("/regles", rulebook.rulebook, name="rules"),
]
pages: list[URLPattern | URLResolver] = [
    path("partie/<slug:slug>/minuit", include(team)),
    path("teacher/minuit/<slug:slug>", control_room.control_room, name="controls"),
    path("teacher/minuit/<slug:slug>/horloge", control_room.work_the_clock, name="clock"),
]

urlpatterns = [path("", include((pages, "minuit")))]
