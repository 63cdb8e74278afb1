from django.urls import include, path

urlpatterns = [
    path("teacher/scenarios", include("dashboard.editor.urls")),
    path("teacher", include("dashboard.teacher.urls")),
    path("", include("dashboard.seminars.urls")),
    path("", include("dashboard.exams.urls")),
    path("", include("dashboard.reports.urls")),
    path("", include("dashboard.lti.urls")),
    path("", include("dashboard.peers.urls")),
    path("", include("dashboard.attainment.urls")),
    path("", include("dashboard.programmes.urls")),
    path("", include("dashboard.profile.urls")),
    path("", include("dashboard.consoles.urls")),
    path("", include("dashboard.privacy.urls")),
]
