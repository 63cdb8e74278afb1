from django.apps import AppConfig


class MinuitConfig(AppConfig):
    name = "arena.scenarios.minuit"

    def ready(self) -> None:
        from arena.extensions import PANELS, TABS, Panel, Tab
        from arena.scenarios.minuit.web import control_room
        from arena.scenarios.minuit.web.screens import is_minuit

        TABS.add(20, Tab("Agence", "minuit:agency", lambda g: is_minuit(g) and not g.is_finished))
        TABS.add(
            30, Tab("Résultats", "minuit:results", lambda g: is_minuit(g) and g.closed_rounds > 0)
        )
        TABS.add(80, Tab("Règles", "minuit:rules", is_minuit))
        PANELS.add(10, Panel("teacher-live", "minuit/clock_panel.html", control_room.clock_panel))
        PANELS.add(10, Panel("teacher-tabs", "minuit/control_tab.html", control_room.tab_panel))
