from django.urls import include, path

urlpatterns = [
    path("", include("arena.web.urls")),
    path("", include("pedagogy.urls")),
    path("", include("pedagogy.toolbox.urls")),
    path("", include("pedagogy.coach.urls")),
    path("", include("pedagogy.episodes.urls")),
    path("", include("competition.urls")),
    path("", include("competition.championship.urls")),
    path("", include("dashboard.urls")),
    path("accounts/", include("licensing.urls")),
]
