from django.urls import include, path

urlpatterns = [
    path("", include("dashboard.urls")),
    path("", include("competition.urls")),
    path("", include("arena.web.urls")),
    path("accounts/", include("allauth.urls")),
]
