from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class BankConfig(AppConfig):
    name = "pedagogy.bank"

    def ready(self) -> None:
        from arena import extensions
        from arena.extensions import PANELS, Activity, Panel
        from pedagogy.bank import options, talks
        from pedagogy.bank.web import pupil, teacher

        activity = Activity(
            key=options.KEY,
            title=_("Le rendez-vous à la banque"),
            summary=_(
                "Pour emprunter, une équipe présente son plan de financement et négocie. Un robot "
                "lui répond d’après ses ratios, ou bien vous tenez le rôle du banquier."
            ),
            icon="landmark",
            teacher_page="bank:teacher",
            pupil_page="bank:desk",
            pupil_note=_("Demander un prêt, et tenir vos engagements."),
            is_offered=options.can_borrow,
            switching=talks.drop_typed_loans,
        )
        extensions.ACTIVITIES.add(20, activity)
        extensions.LEVER_LOCKS.add(10, talks.borrowing_lock)
        extensions.REOPENING_STEPS.add(70, talks.void_later_talks)
        extensions.RESETTING_STEPS.add(70, talks.forget_talks)
        for slot, template, context in (
            ("decision-head", "reminder", pupil.reminder),
            ("submit-warning", "reminder", pupil.reminder),
            ("teacher-live", "waiting", teacher.waiting_files),
            ("seminar-live", "waiting", teacher.waiting_files),
            ("before-reopening", "reopening", teacher.reopening_warning),
        ):
            PANELS.add(30, Panel(slot, f"bank/{template}.html", context))
