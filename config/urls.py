from django.urls import include, path

from arena.scenarios.registry import installed_scenarios

urlpatterns = [
    path("", include("arena.urls")),
    path("", include("common.jobs.urls")),
    path("", include("pedagogy.urls")),
    path("", include("pedagogy.toolbox.urls")),
    path("", include("pedagogy.coach.urls")),
    path("", include("pedagogy.planning.urls")),
    path("", include("pedagogy.roles.urls")),
    path("", include("pedagogy.bank.urls")),
    path("", include("pedagogy.episodes.urls")),
    path("", include("competition.urls")),
    path("", include("competition.championship.urls")),
    path("", include("dashboard.urls")),
    path("", include("dashboard.meeting.urls")),
    path("", include("config.laptop.urls")),
    path("accounts/", include("licensing.urls")),
    # A disabled scenario keeps its addresses, which then find no game.
    *(path("", include(each.urls)) for each in installed_scenarios().values() if each.urls),
]
