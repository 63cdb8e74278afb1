from django.apps import AppConfig


class PedagogyConfig(AppConfig):
    name = "pedagogy"

    def ready(self) -> None:
        from arena.extensions import CLOSING_STEPS, REOPENING_STEPS
        from pedagogy import debriefing, grading

        CLOSING_STEPS.add(30, grading.grade_closed_round)  # Before the IPG, which reads the grades.
        CLOSING_STEPS.add(70, debriefing.request_debriefs)
        REOPENING_STEPS.add(30, grading.ungrade_round)
        REOPENING_STEPS.add(70, debriefing.drop_debriefs)
