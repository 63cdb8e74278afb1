from django.apps import AppConfig
from django.utils.translation import gettext_lazy


class PedagogyConfig(AppConfig):
    name = "pedagogy"

    def ready(self) -> None:
        from arena.extensions import (
            CLOSING_DELAYS,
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
        from pedagogy.situations import extra_time, situation_sets
        from pedagogy.web import other_road, path

        CLOSING_DELAYS.add(10, extra_time.time_owed_in)
        CLOSING_STEPS.add(30, grading.grade_closed_round)  # Before the IPG, which reads the grades.
        CLOSING_STEPS.add(60, situation_sets.choose_next_situations)
        CLOSING_STEPS.add(70, background.request_debriefs)
        REOPENING_STEPS.add(30, grading.ungrade_round)
        REOPENING_STEPS.add(70, background.drop_debriefs)

        WORK_PAGES.add("situation")
        TABS.add(
            10,
            Tab(
                gettext_lazy("Situation"),
                "situation",
                path.has_situation_tab,
                icon="message-square-quote",
            ),
        )
        TABS.add(
            40, Tab(gettext_lazy("Débriefing"), "debrief", path.has_debrief_tab, icon="lightbulb")
        )
        for slot, template, context in (
            ("before-deciding", "before_deciding", path.before_deciding),
            ("submit-warning", "submit_warning", path.before_deciding),
            ("round-story", "debrief/road_links", other_road.links),
            ("game-story", "debrief/road_links", other_road.links),
            ("round-start", "round_start", path.round_start),
            ("results", "after_results", path.after_results),
            ("accommodation-notes", "team_answer_note", path.team_answer_note),
            ("play-head", "head", None),
            ("site-links", "cards_link", None),
            ("footer", "cards_link", None),
        ):
            PANELS.add(10, Panel(slot, f"learning/{template}.html", context))
        for slot, template, values in (
            ("round-path", "path", path.steps),
            ("while-waiting", "while_waiting", path.while_waiting),
            ("results-next", "to_lesson", path.to_lesson),
        ):
            PANELS.add(10, Panel(slot, f"learning/{template}.html", values, is_fragment=True))
        PANELS.add(1, Panel("home", "learning/home_card.html"))
