from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class PeersConfig(AppConfig):
    name = "dashboard.peers"

    def ready(self) -> None:
        from arena.extensions import ACTIVITIES, PANELS, PUBLISHING_STEPS, Activity, Panel
        from dashboard.peers.surveys import make_final
        from dashboard.peers.web.views import still_open

        PUBLISHING_STEPS.add(10, make_final)
        PANELS.add(5, Panel("published-marks", "peers/still_open.html", still_open))
        ACTIVITIES.add(
            50,
            Activity(
                key="peer_ratings",
                title=_("Évaluation par les pairs"),
                summary=_(
                    "Chacun évalue en secret la contribution de ses coéquipiers. Ce que l’équipe "
                    "a gagné ensemble est réparti en conséquence dans les notes."
                ),
                icon="scale",
                teacher_page="peer_ratings:teacher",
                pupil_page="peer_ratings:rate",
                pupil_note=_("Dites, en secret, ce que chacun a apporté à l’équipe."),
            ),
        )
