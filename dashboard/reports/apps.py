from django.apps import AppConfig


class ReportsConfig(AppConfig):
    name = "dashboard.reports"

    def ready(self) -> None:
        from arena.extensions import CLOSING_STEPS, PANELS, REOPENING_STEPS, Panel
        from dashboard.reports import marking

        CLOSING_STEPS.add(35, marking.note_members)
        REOPENING_STEPS.add(35, marking.forget_members)
        PANELS.add(20, Panel("teacher-tabs", "reports/tabs.html", lambda page: {}))
