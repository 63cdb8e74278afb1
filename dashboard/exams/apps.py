from django.apps import AppConfig
from django.db.models.signals import pre_delete
from django.utils.translation import gettext_lazy as _


class ExamsConfig(AppConfig):
    name = "dashboard.exams"

    def ready(self) -> None:
        from arena.extensions import (
            ACTIVITIES,
            CLOSING_STEPS,
            ERASING_STEPS,
            MARK_PARTS,
            PANELS,
            SEALED_GAME_PAGES,
            SEAT_GUARDS,
            TICKER_STEPS,
            Activity,
            MarkPart,
            Panel,
        )
        from dashboard.exams import marking, questions, setting, sittings
        from dashboard.exams.web import invigilating

        ACTIVITIES.add(
            60,
            Activity(
                key=setting.SWITCH,
                title=_("Examen individuel"),
                summary=_(
                    "Chaque élève dirige seul sa propre entreprise pendant quatre tours, en temps "
                    "limité, et répond à des questions sur ses propres comptes."
                ),
                icon="graduation-cap",
                teacher_page="exam:teacher",
                pupil_page="exam:home",
                pupil_note=_("Quatre tours en solo, en temps limité"),
                is_offered=setting.is_offered,
                switching=setting.check_switching,
            ),
        )
        MARK_PARTS.add(
            50,
            MarkPart(
                key="exam",
                label=_("Examen individuel"),
                method=_(
                    "Vos décisions, rejouées sur de nombreux tirages, et vos réponses aux "
                    "questions sur vos comptes. Une absence non excusée vaut 0."
                ),
                scores=marking.exam_scores,
                is_offered=setting.has_exam,
            ),
        )
        SEALED_GAME_PAGES.update(invigilating.ALLOWED_PAGES)
        SEAT_GUARDS.add(10, invigilating.guard)
        CLOSING_STEPS.add(65, questions.pose_question)
        ERASING_STEPS.add(20, sittings.erase_students_games)
        TICKER_STEPS.add(10, sittings.end_due_sittings)
        PANELS.add(10, Panel("child-seat-bar", "exams/bar.html", lambda page: {}))
        PANELS.add(20, Panel("results-next", "exams/to_question.html", invigilating.to_question))
        pre_delete.connect(sittings.erase_own_game, "exams.Sitting")
