from django.urls import include, path

from pedagogy.episodes.web import animator, arrival, console, playing, space

episodes = [
    path("", space.home, name="home"),
    path("/invitation/<slug:token>", arrival.invitation, name="invitation"),
    path("/profil", space.profile, name="profile"),
    path("/profil.pdf", space.profile_pdf, name="profile_pdf"),
    path("/effacer", arrival.erase, name="erase"),
    path("/partie/<int:pk>/bilan", playing.play_review, name="review"),
    path("/partie/<int:pk>/comptes", playing.books, name="books"),
    path("/partie/<int:pk>/<int:index>", playing.decide, name="decide"),
    path("/partie/<int:pk>/<int:index>/source/<int:place>", playing.consult, name="consult"),
    path("/<slug:key>", playing.episode, name="episode"),
]
cohorts = [
    path("animation", animator.enter, name="enter"),
    path("animation/<slug:slug>", animator.report, name="report"),
    path("animation/<slug:slug>/debrief.pdf", animator.report_pdf, name="report_pdf"),
    path("admin/cohortes", console.cohort_list, name="admin"),
    path("admin/cohortes/<slug:slug>/animateur", console.renew_animator_link, name="renew_link"),
    path("admin/cohortes/<slug:slug>/invitation", console.renew_invitation, name="reinvite"),
    path("admin/cohortes/<slug:slug>/place", console.add_place, name="add_place"),
    path("admin/cohortes/<slug:slug>/effacer", console.erase, name="erase"),
]

urlpatterns = [
    path("episodes", include((episodes, "episodes"))),
    path("", include((cohorts, "cohorts"))),
]
