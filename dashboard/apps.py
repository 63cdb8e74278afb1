from django.apps import AppConfig


class DashboardConfig(AppConfig):
    name = "dashboard"

    def ready(self) -> None:
        from arena.extensions import CODE_KINDS, PANELS
        from arena.operations.housekeeping import hourly
        from dashboard.consoles import holdings, inviting, panels
        from dashboard.consoles.privacy import retention
        from licensing.staff import leaving

        for panel in panels.CONSOLE_PANELS:
            PANELS.add(80, panel)
        CODE_KINDS.add(90, inviting.by_invitation_code)
        leaving.connect(holdings.hand_over)
        hourly.connect(retention.purge_expired)
