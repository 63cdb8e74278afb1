from django.apps import AppConfig
from django.db.models.signals import post_delete, pre_delete, pre_save


class DashboardConfig(AppConfig):
    name = "dashboard"

    def ready(self) -> None:
        from arena.extensions import CODE_KINDS, ERASING_STEPS, PANELS, Panel
        from common.signals import hourly
        from dashboard.consoles import holdings
        from dashboard.consoles.web import inviting, panels
        from dashboard.privacy import accounts, records, retention
        from dashboard.programmes.web.panels import PROGRAMME_PANELS
        from dashboard.seminars.web.panels import SEMINAR_PANELS
        from dashboard.teacher import offer_answers
        from dashboard.teacher.rosters import removing
        from licensing.staff import leaving

        for panel in panels.CONSOLE_PANELS:
            PANELS.add(80, panel)
        for panel in SEMINAR_PANELS:
            PANELS.add(70, panel)
        for panel in PROGRAMME_PANELS:
            PANELS.add(12, panel)
        for order, slot, template in (
            (90, "site-links", "teacher/site_link.html"),
            (0, "staff-links", "teacher/staff_link.html"),
            (10, "no-institution", "consoles/account_link.html"),
            (10, "pupil-links", "profile/pupil_link.html"),
            (15, "footer", "profile/footer_link.html"),
            (10, "debrief-links", "profile/debrief_link.html"),
            (10, "final-debrief-links", "profile/final_debrief_link.html"),
        ):
            PANELS.add(order, Panel(slot, template))
        for order, slot, template in (
            (10, "observer-links", "teacher/game_link.html"),
            (0, "teacher-tabs", "teacher/tabs.html"),
            (99, "teacher-tabs", "teacher/settings_tab.html"),
            (0, "admin-links", "consoles/admin_tabs.html"),
        ):
            PANELS.add(order, Panel(slot, template, lambda page: {}))
        for slot, answers in (
            ("teacher-live-foot", offer_answers.open_answers),
            ("teacher-results", offer_answers.settled_answers),
        ):
            PANELS.add(10, Panel(slot, "teacher/lesson/offer_answers.html", answers))
        CODE_KINDS.add(90, inviting.by_invitation_code)
        ERASING_STEPS.add(80, retention.remember_use_of_class)
        leaving.connect(holdings.hand_over)
        pre_save.connect(records.follow_rename, "arena.Seat")
        pre_delete.connect(accounts.forget_empty_profile, "licensing.User")
        post_delete.connect(removing.forget_unmarked_line, "reports.Adjustment")
        hourly.connect(retention.purge_expired)
