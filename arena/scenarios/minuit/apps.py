from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class MinuitConfig(AppConfig):
    name = "arena.scenarios.minuit"

    def ready(self) -> None:
        from arena.extensions import ENDING_STEPS, PANELS, TABS, Panel, Tab
        from arena.scenarios.minuit.ending import give_last_verdicts
        from arena.scenarios.minuit.web import control_room, offers
        from arena.scenarios.minuit.web.screens import is_minuit

        ENDING_STEPS.add(10, give_last_verdicts)
        TABS.add(
            20,
            Tab(
                _("Agence"),
                "minuit:agency",
                lambda g: is_minuit(g) and not g.is_finished,
                icon="moon-star",
            ),
        )
        TABS.add(
            30,
            Tab(
                _("Résultats"),
                "minuit:results",
                lambda g: is_minuit(g) and g.closed_rounds > 0,
                icon="chart-column",
            ),
        )
        TABS.add(80, Tab(_("Règles"), "minuit:rules", is_minuit, icon="scroll-text"))
        for slot, template, context in (
            ("teacher-live", "clock_panel", control_room.clock_panel),
            ("teacher-live-foot", "all_offers", offers.live_panel),
            ("closing-warning", "closing_warning", control_room.closing_panel),
            ("before-ending", "ending_warning", control_room.ending_panel),
            ("teacher-tabs", "control_tab", control_room.tab_panel),
            ("teacher-results", "all_offers", offers.teacher_panel),
            ("class-debrief", "class_offers", offers.class_panel),
            ("round-story", "own_offers", offers.day_panel),
            ("game-story", "own_offers", offers.game_panel),
        ):
            PANELS.add(10, Panel(slot, f"minuit/panels/{template}.html", context))
