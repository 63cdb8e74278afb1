from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class RolesConfig(AppConfig):
    name = "pedagogy.roles"

    def ready(self) -> None:
        from arena import extensions
        from arena.extensions import PANELS, Activity, Panel
        from pedagogy.roles import dealing, holding, options
        from pedagogy.roles.web import pupil

        activity = Activity(
            key=options.KEY,
            title=_("Les rôles"),
            summary=_(
                "Chacun tient un poste, règle ses leviers et reçoit à chaque tour une note dont "
                "les autres ont besoin. Vous voyez qui a fait quoi."
            ),
            icon="id-card",
            teacher_page="roles:teacher",
            pupil_page="roles:desk",
            pupil_note=_("Vos leviers, et votre note confidentielle."),
            is_offered=lambda game: bool(game.economy_rules) and not game.is_solo,
        )
        extensions.ACTIVITIES.add(10, activity)
        extensions.LEVER_LOCKS.add(20, holding.lever_locks)
        extensions.CLOSING_STEPS.add(70, dealing.deal_at_closing)
        extensions.RESETTING_STEPS.add(70, dealing.forget_holdings)
        PANELS.add(10, Panel("decision-head", "roles/reminder.html", pupil.reminder, True))
        PANELS.add(20, Panel("submit-warning", "roles/unheard.html", pupil.unheard))
