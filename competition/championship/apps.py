from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ChampionshipConfig(AppConfig):
    name = "competition.championship"

    def ready(self) -> None:
        from arena.extensions import (
            CLOSING_DELAYS,
            CLOSING_STEPS,
            CODE_KINDS,
            GATES,
            PANELS,
            TABS,
            Panel,
            Tab,
        )
        from common.jobs.files import discard_files_with
        from competition.championship import rounds
        from competition.championship.models import Entry, Member
        from competition.championship.web import joining, team
        from pedagogy.debrief.background import DRAWS_STILL_IN_USE

        discard_files_with(Member, lambda member: Entry(pk=member.entry_id))
        CLOSING_DELAYS.add(20, rounds.time_owed_in_stage)
        CLOSING_STEPS.add(90, rounds.follow_calendar)
        DRAWS_STILL_IN_USE.add(10, rounds.is_in_a_running_championship)
        CODE_KINDS.add(30, joining.by_championship_code)
        CODE_KINDS.add(31, joining.by_team_code)
        GATES.add(30, joining.championships_opened_by)
        TABS.add(
            95,
            Tab(
                _("Concours"),
                "championship:from_game",
                lambda game: game.has_fixed_teams,
                icon="medal",
            ),
        )
        for slot in ("results", "results-notices"):
            PANELS.add(5, Panel(slot, "championship/results_panel.html", team.results_panel))
        PANELS.add(20, Panel("staff-links", "championship/staff_link.html"))
        PANELS.add(30, Panel("home-teaching", "championship/home_card.html"))
