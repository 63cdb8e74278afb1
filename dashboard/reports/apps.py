from django.apps import AppConfig
from django.db.models.signals import post_delete


class ReportsConfig(AppConfig):
    name = "dashboard.reports"

    def ready(self) -> None:
        from arena.extensions import CLOSING_STEPS, PANELS, REOPENING_STEPS, Panel
        from arena.operations.housekeeping import hourly
        from dashboard.reports import mistakes, printing
        from dashboard.reports.web.documents import results_panel

        CLOSING_STEPS.add(37, printing.discard_on_closing)
        REOPENING_STEPS.add(36, mistakes.drop_tallies)
        post_delete.connect(mistakes.drop_tallies_with_seat, "arena.Seat")
        REOPENING_STEPS.add(37, printing.discard_on_reopening)
        post_delete.connect(printing.discard_on_erasing, "arena.Seat")
        hourly.connect(printing.discard_old)

        PANELS.add(20, Panel("teacher-tabs", "reports/tabs.html", lambda page: {}))
        PANELS.add(10, Panel("staff-links", "reports/guide_link.html"))
        PANELS.add(90, Panel("results", "reports/results_panel.html", results_panel))
