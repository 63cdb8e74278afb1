from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class MeetingConfig(AppConfig):
    name = "dashboard.meeting"

    def ready(self) -> None:
        from arena.extensions import ACTIVITIES, MARK_PARTS, Activity, MarkPart
        from dashboard.meeting.options import SWITCH, has_meeting
        from dashboard.meeting.scores import PART, jury_scores

        ACTIVITIES.add(
            40,
            Activity(
                SWITCH,
                _("Assemblée générale"),
                _(
                    "Chaque équipe reçoit son rapport annuel et son diaporama, puis les défend "
                    "devant un jury qui note sur son téléphone."
                ),
                "presentation",
                teacher_page="meeting:teacher",
                pupil_page="meeting:pupil",
                pupil_note=_("Votre rapport annuel, votre diaporama et la grille du jury."),
                is_offered=lambda game: bool(game.economy_rules),
            ),
        )
        MARK_PARTS.add(
            40,
            MarkPart(
                key=PART,
                label=_("Jury"),
                method=_(
                    "La moyenne des jurés pour chaque critère de la grille, pondérée par les "
                    "coefficients."
                ),
                scores=jury_scores,
                is_offered=has_meeting,
                is_collective=True,
            ),
        )
