from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class PlanningConfig(AppConfig):
    name = "pedagogy.planning"

    def ready(self) -> None:
        from arena.economy.deciding.projection import FORECAST_HIDERS
        from arena.extensions import (
            ACTIVITIES,
            CLOSING_STEPS,
            PANELS,
            REOPENING_STEPS,
            RESETTING_STEPS,
            WORK_PAGES,
            Activity,
            Panel,
        )
        from arena.web.economy.screens import has_company
        from pedagogy.planning.budget import handing_in
        from pedagogy.planning.options import hides_forecast
        from pedagogy.planning.web import budget, pro_forma

        planning = Activity(
            key="planning",
            title=_("Prévisionnel"),
            summary=_(
                "Avant de valider, une équipe lit son compte de résultat, son bilan et sa "
                "trésorerie mois par mois, en hypothèse basse et haute, et les emporte dans un "
                "classeur à formules. Dès le niveau 4 s’y ajoute un plan de financement."
            ),
            icon="telescope",
            pupil_page="planning:pro_forma",
            pupil_note=_("Vos comptes à la fin du tour, si tout se passe comme prévu."),
            is_offered=has_company,
        )
        own_budget = Activity(
            key="budget",
            title=_("Budget de l’élève"),
            summary=_(
                "La prévision automatique est masquée, et chaque élève calcule le budget de "
                "trésorerie ou le compte de résultat de son équipe. Il est corrigé case par case à "
                "la clôture, et peut compter dans la note."
            ),
            icon="sheet",
            teacher_page="budget:teacher",
            pupil_page="budget:own",
            pupil_note=_("Calculez vous-même ce que donnera votre décision."),
            is_offered=has_company,
        )
        ACTIVITIES.add(25, planning)
        ACTIVITIES.add(30, own_budget)
        FORECAST_HIDERS.add(10, hides_forecast)
        WORK_PAGES.add("budget:own")
        CLOSING_STEPS.add(35, handing_in.mark_budgets)  # Once the participants are settled.
        REOPENING_STEPS.add(35, handing_in.unmark_budgets)
        RESETTING_STEPS.add(35, handing_in.drop_budgets)
        for slot, template, values in (
            ("after-forecast", "link", pro_forma.link_panel),
            ("after-forecast", "reminder", budget.reminder_panel),
            ("submit-warning", "reminder", budget.reminder_panel),
            ("while-waiting", "reminder", budget.reminder_panel),
        ):
            PANELS.add(5, Panel(slot, f"planning/{template}.html", values, is_fragment=True))
