from django.urls import path

from dashboard.privacy.people import LINE, MEMBER, PROFILE
from dashboard.privacy.web import notices, own_page, record_pages

app_name = "privacy"
urlpatterns = [
    path("confidentialite", notices.privacy, name="notice"),
    path("accessibilite", notices.accessibility, name="accessibility"),
    path("mes-donnees", own_page.own, name="own"),
    path("donnees-eleves", record_pages.search, name="search"),
    path("donnees-eleves/<int:pk>", record_pages.record_page, {"page": PROFILE}, name="pupil"),
    path(
        "donnees-eleves/concours/<int:pk>",
        record_pages.record_page,
        {"page": MEMBER},
        name="member",
    ),
    path("donnees-eleves/liste/<int:pk>", record_pages.record_page, {"page": LINE}, name="listed"),
]
