from django.apps import AppConfig
from django.core import checks
from django.utils.translation import gettext_lazy as _


class CoachConfig(AppConfig):
    name = "pedagogy.coach"

    def ready(self) -> None:
        from arena.extensions import PANELS, REOPENING_STEPS, RESETTING_STEPS, TABS, Panel, Tab
        from pedagogy.coach import asking, language_model
        from pedagogy.coach.web import pages

        checks.register(language_model.check_client, "coach")
        TABS.add(80, Tab(_("Coach"), "coach:conversation", asking.has_coach, icon="message-circle"))
        PANELS.add(50, Panel("debrief", "coach/debrief_panel.html", pages.debrief_panel))
        PANELS.add(80, Panel("teacher-tabs", "coach/teacher_tab.html", pages.teacher_tab))
        REOPENING_STEPS.add(80, asking.outdate_exchanges)
        RESETTING_STEPS.add(80, asking.drop_exchanges)
