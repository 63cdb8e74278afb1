from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class CompetitionConfig(AppConfig):
    name = "competition"

    def ready(self) -> None:
        from arena.extensions import CLOSING_STEPS, PANELS, REOPENING_STEPS, TABS, Panel, Tab
        from competition import scoring
        from competition.options import ranked_rounds
        from competition.web import pages
        from pedagogy.situations.options import SKIPPING_STEPS

        CLOSING_STEPS.add(50, scoring.score_closed_round)
        REOPENING_STEPS.add(50, scoring.unscore_round)
        SKIPPING_STEPS.add(50, scoring.rescore_situation)
        TABS.add(
            70, Tab(_("Classement"), "ranking", lambda game: ranked_rounds(game) > 0, icon="trophy")
        )
        PANELS.add(50, Panel("results", "ranking/panel.html", pages.results_panel))
        PANELS.add(50, Panel("results-rank", "ranking/rank.html", pages.rank_panel))
        PANELS.add(50, Panel("ipg-weights", "ranking/weights.html", pages.weights_panel))
