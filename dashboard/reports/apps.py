from django.apps import AppConfig
from django.db.models.signals import post_delete
from django.utils.translation import gettext_lazy as _


class ReportsConfig(AppConfig):
    name = "dashboard.reports"

    def ready(self) -> None:
        from arena.extensions import MARK_PARTS, PANELS, REOPENING_STEPS, TABS, Panel, Tab
        from dashboard.reports import mistakes
        from dashboard.reports.budget_part import BUDGET_PART
        from dashboard.reports.publishing import has_published_marks
        from dashboard.reports.web.documents import results_panel

        REOPENING_STEPS.add(36, mistakes.drop_tallies)
        post_delete.connect(mistakes.drop_tallies_with_seat, "arena.Seat")

        MARK_PARTS.add(30, BUDGET_PART)
        TABS.add(95, Tab(_("Ma note"), "reports:own_mark", has_published_marks, "clipboard-check"))
        PANELS.add(20, Panel("teacher-tabs", "reports/tabs.html", lambda page: {}))
        PANELS.add(10, Panel("staff-links", "reports/guide_link.html"))
        for slot in ("results", "results-files"):
            PANELS.add(90, Panel(slot, "reports/results_panel.html", results_panel))
        PANELS.add(10, Panel("home-teaching", "reports/home_card.html"))
