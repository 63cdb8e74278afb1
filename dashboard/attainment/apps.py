from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class AttainmentConfig(AppConfig):
    name = "dashboard.attainment"

    def ready(self) -> None:
        from arena.extensions import ACTIVITIES, PANELS, Activity, Panel
        from dashboard.attainment import entry_test

        PANELS.add(70, Panel("activities", "attainment/card.html", lambda page: {}))
        ACTIVITIES.add(
            70,
            Activity(
                key=entry_test.SWITCH,
                title=_("Test d’entrée"),
                summary=_(
                    "Jusqu’à trois situations hors note, avant le premier tour. Le rapport "
                    "d’atteinte des objectifs compare ensuite l’avant et l’après."
                ),
                icon="list-checks",
                teacher_page="entry_test:class_report",
                pupil_page="entry_test:take",
                pupil_note=_("Quelques questions avant de commencer, hors note."),
                is_offered=lambda game: bool(game.economy_rules) and not game.is_under_way,
                switching=entry_test.check_switch,
            ),
        )
