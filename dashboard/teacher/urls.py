from django.urls import include, path

from dashboard.teacher.web.classroom import accommodations, classes, entrance, pupils, teams
from dashboard.teacher.web.lesson import events, live, polling, projector, results
from dashboard.teacher.web.setup import activities, games, length, schedule, situations, world

app_name = "teacher"

game = [
    path("", live.live, name="game"),
    path("/pouls", polling.pulse, name="pulse"),
    path("/lancer", live.start, name="start"),
    path("/entrees", live.lock, name="lock"),
    path("/duree", length.length, name="length"),
    path("/laisser-entrer", entrance.let_in, name="let_in"),
    path("/echeances", schedule.schedule, name="schedule"),
    path("/tours/<int:number>/pouls", polling.closed_round_pulse, name="round_pulse"),
    path("/tours/<int:number>/clore", live.close, name="close"),
    path("/tours/<int:number>/rouvrir", live.reopen, name="reopen"),
    path("/tours/<int:number>/minuteur", live.countdown, name="countdown"),
    path("/tours/<int:number>/evenements", events.events, name="events"),
    path("/projecteur", projector.projector, name="projector"),
    path("/projecteur/<int:number>/clients", projector.customers, name="customers"),
    path("/projecteur/<int:number>/classement", projector.podium, name="podium"),
    path("/projecteur/<int:number>/journal", projector.newspaper, name="front_page"),
    path("/projecteur/<int:number>/question", projector.question, name="question"),
    path("/projecteur/<int:number>/debriefing", projector.debrief, name="class_debrief"),
    path("/equipes", teams.resize, name="resize"),
    path("/equipes/composer", teams.lineup, name="lineup"),
    path("/equipes/nommer", teams.name_teams, name="name_teams"),
    path("/equipes/noms", teams.answer_names, name="answer_names"),
    path("/equipes/cartes", teams.cards, name="cards"),
    path("/equipes/<int:number>", live.observe, name="observe"),
    path("/eleves", teams.pupils, name="pupils"),
    path("/eleves/confirmer", pupils.confirm, name="confirm"),
    path("/eleves/intrus", entrance.intruders, name="intruders"),
    path("/eleves/codes", pupils.answer_requests, name="code_requests"),
    path("/eleves/<int:seat_id>", pupils.pupil, name="pupil"),
    path("/eleves/<int:seat_id>/placer", pupils.place, name="place"),
    path("/eleves/<int:seat_id>/retirer", pupils.remove, name="remove"),
    path("/eleves/<int:seat_id>/renommer", pupils.rename, name="rename"),
    path("/eleves/<int:seat_id>/amenager", accommodations.grant, name="accommodate"),
    path("/eleves/<int:seat_id>/liberer", pupils.unclaim, name="unclaim"),
    path("/situations", situations.situations, name="situations"),
    path("/situations/<str:key>", situations.situation, name="situation"),
    path("/resultats", results.results, name="results"),
    path("/validations", results.submissions, name="submissions"),
    path("/monde", world.world, name="world"),
    path("/activites", activities.activities, name="activities"),
    path("/reglages", games.settings, name="settings"),
    path("/inviter", games.invite, name="invite"),
    path("/collegues/<int:user_id>/retirer", games.dismiss, name="dismiss"),
    path("/dupliquer", games.duplicate, name="duplicate"),
    path("/archiver", games.archive, name="archive"),
    path("/supprimer", games.erase, name="erase"),
]

school_class = [
    path("", classes.class_page, name="class"),
    path("/importer", classes.import_list, name="import"),
    path("/eleves/<int:entry_id>", classes.entry, name="entry"),
    path("/supprimer", classes.erase_class, name="erase_class"),
]

urlpatterns = [
    path("", games.games, name="games"),
    path("/nouvelle-partie", games.new_game, name="new_game"),
    path("/parties/<slug:slug>", include(game)),
    path("/classes", classes.new_class, name="new_class"),
    path("/classes/<int:class_id>", include(school_class)),
    path("/invitations/<slug:token>", games.invitation, name="invitation"),
]
