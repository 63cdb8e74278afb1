from django.apps import AppConfig


class PedagogyConfig(AppConfig):
    name = "pedagogy"

    def ready(self) -> None:
        from arena.extensions import (
            CLOSING_STEPS,
            PANELS,
            REOPENING_STEPS,
            TABS,
            WORK_PAGES,
            Panel,
            Tab,
        )
        from pedagogy.debrief import background
        from pedagogy.grades import grading
        from pedagogy.situations import situation_sets
        from pedagogy.web import path

        CLOSING_STEPS.add(30, grading.grade_closed_round)  # Before the IPG, which reads the grades.
        CLOSING_STEPS.add(60, situation_sets.choose_next_situations)
        CLOSING_STEPS.add(70, background.request_debriefs)
        REOPENING_STEPS.add(30, grading.ungrade_round)
        REOPENING_STEPS.add(70, background.drop_debriefs)

        WORK_PAGES.add("situation")
        TABS.add(
            10, Tab("Situation", "situation", path.has_situation_tab, icon="message-square-quote")
        )
        TABS.add(40, Tab("Débriefing", "debrief", path.has_debrief_tab, icon="lightbulb"))
        for slot, template, context in (
            ("round-path", "path", path.steps),
            ("before-deciding", "before_deciding", path.before_deciding),
            ("submit-warning", "submit_warning", path.before_deciding),
            ("while-waiting", "while_waiting", path.while_waiting),
            ("round-start", "round_start", path.round_start),
            ("results", "after_results", path.after_results),
            ("results-next", "to_lesson", lambda page: {}),
            ("play-head", "head", None),
            ("site-links", "cards_link", None),
            ("footer", "cards_link", None),
        ):
            PANELS.add(10, Panel(slot, f"learning/{template}.html", context))
        PANELS.add(1, Panel("home", "learning/home_card.html"))
