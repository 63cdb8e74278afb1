from django.urls import path

from pedagogy.web import cards, debrief, other_road, practice, sandbox, situation, world

urlpatterns = [
    path("notions", cards.index, name="cards"),
    path("notions/<slug:key>", cards.card_page, {"kind": "concept"}, name="concept"),
    path("modeles/<slug:key>", cards.card_page, {"kind": "model"}, name="model"),
    path("partie/<slug:slug>/situation", situation.situation, name="situation"),
    path(
        "partie/<slug:slug>/situation/<int:number>/passer",
        situation.give_up_overtime,
        name="end_overtime",
    ),
    path("partie/<slug:slug>/debriefing", debrief.debrief, name="debrief"),
    path("partie/<slug:slug>/debriefing/analyse", debrief.analysis, name="analysis"),
    path("partie/<slug:slug>/debriefing/entrainement", practice.practice, name="practice"),
    path("partie/<slug:slug>/debriefing/final", debrief.final_debrief, name="final_debrief"),
    path("partie/<slug:slug>/debriefing/depenses", world.spending, name="spending"),
    path("partie/<slug:slug>/debriefing/offre", other_road.other_road, name="other_road"),
    path("partie/<slug:slug>/bac-a-sable", sandbox.replay, name="sandbox"),
]
