from django.urls import URLPattern, URLResolver, include, path

from competition.championship.web import entries, organiser, public, stages, team

organising = [
    path("", organiser.desk, name="desk"),
    path("/pouls", organiser.pulse, name="desk_pulse"),
    path("/inscriptions", organiser.registration, name="registration"),
    path("/laisser-entrer", organiser.let_in, name="let_in"),
    path("/supprimer", organiser.erase, name="erase"),
    path("/equipes", entries.listing, name="entries"),
    path("/equipes/retirer", entries.withdraw_many, name="withdraw_many"),
    path("/equipes/<int:entry_id>", entries.detail, name="entry"),
    path("/equipes/<int:entry_id>/retirer", entries.withdraw, name="withdraw"),
    path("/equipes/<int:entry_id>/attestations.pdf", entries.certificates, name="certificates"),
    path("/membres/<int:member_id>/code", entries.reissue, name="reissue"),
    path("/membres/<int:member_id>/temps", entries.extra_time, name="extra_time"),
    path("/membres/<int:member_id>/retirer", entries.remove, name="remove_member"),
    path("/etapes/<int:stage>/lancer", stages.launch, name="launch"),
    path("/etapes/<int:stage>/calendrier", stages.calendar, name="calendar"),
    path("/etapes/<int:stage>/clore/<int:number>", stages.close, name="close"),
    path("/etapes/<int:stage>/publier/<int:number>", stages.release, name="release"),
    path("/etapes/<int:stage>/groupes/<int:number>", stages.group, name="desk_group"),
]

following = [
    path("", public.front, name="public"),
    path("/pouls", public.pulse, name="pulse"),
    path("/equite", public.fairness, name="fairness"),
    path("/tirages.json", public.draws, name="draws"),
    path("/audit.json", public.audit, name="audit"),
    path("/etapes/<int:stage>/groupes/<int:number>", public.group, name="group"),
    path("/mon-equipe", team.home, name="team"),
    path("/jouer/<int:stage>", team.play, name="play"),
    path("/attestation.pdf", team.certificate, name="certificate"),
]

routes: list[URLPattern | URLResolver] = [
    path("teacher/concours", organiser.listing, name="list"),
    path("teacher/nouveau-concours", organiser.create, name="create"),
    path("teacher/concours/<slug:slug>", include(organising)),
    path("concours/<slug:slug>", include(following)),
    path("partie/<slug:slug>/concours", team.from_game, name="from_game"),
]

urlpatterns = [path("", include((routes, "championship")))]
