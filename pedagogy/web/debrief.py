"""A closed round, explained: its lesson, its corrections and its analysis. Then the whole game."""

from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from arena.economy.results.company_charts import money_chart
from arena.models import Game, Seat
from arena.scenarios.translations import facts_in_words
from arena.web.visits import Visit, chosen_round, render_tab, team_view
from common.charts import Span, Spread
from pedagogy.cards import LessonCard, concepts, decision_models
from pedagogy.debrief.background import (
    analyst_of,
    await_debriefs,
    read_debrief,
    read_debriefs,
    replays_are_open,
)
from pedagogy.debrief.causes import driver_names
from pedagogy.debrief.explanation import Debrief, outcome_words
from pedagogy.debrief.game_story import game_story, game_summary
from pedagogy.debrief.lesson import causes_chart, forecast_chart, lesson_of
from pedagogy.exercises.words.review import Review, review_of
from pedagogy.grades.grading import mastery_of
from pedagogy.grades.scoring import RELEVANCE_LABELS, Score
from pedagogy.models import Attempt, Grade, SituationSet
from pedagogy.situations.attempts import specimens
from pedagogy.situations.extra_time import corrections_of, extra_time_ends, overtime_round
from pedagogy.situations.options import situation_options
from pedagogy.situations.questions import CauseVerdict, ModelVerdict, title_of
from pedagogy.situations.second_try import PARTS
from pedagogy.situations.situation_sets import poses_situations
from pedagogy.web.path import debrief_tab
from pedagogy.web.sandbox import has_sandbox, sandbox_address
from pedagogy.web.world import reveal_of


class Correction(NamedTuple):
    attempt: Attempt
    causes: list[tuple[CauseVerdict, bool]]  # Each with whether it was ticked.
    models: list[tuple[ModelVerdict, LessonCard, str]]
    concepts: list[LessonCard]
    score: Score
    review: Review | None

    @property
    def weakest_part(self) -> str | None:
        part = min(PARTS, key=lambda part: getattr(self.score, part))
        return part if getattr(self.score, part) < 1 else None


@team_view
def debrief(request: HttpRequest, visit: Visit) -> HttpResponse:
    game, team, _seat = visit
    if not game.closed_rounds:
        return redirect("play:home", game.slug)
    number = chosen_round(request, 1, game.closed_rounds)
    context = _closed_round(visit, number)
    context["corrections"] = [correction_of(attempt) for attempt in context["attempts"]]
    context["offers_practice"] = bool(visit.seat) and replays_are_open(game)
    if game.economy_rules:
        lesson = lesson_of(game, team, number, context["debrief"])
        context |= {"lesson": lesson, "card": concepts().get(lesson.concept)}
    else:
        facts = team.turns.values_list("facts", flat=True).get(number=number)
        context |= {"lesson": None, "outcome": outcome_words(facts)}
    return render_tab(request, visit, "learning/debrief/debrief.html", debrief_tab(game), context)


@team_view
def analysis(request: HttpRequest, visit: Visit) -> HttpResponse:
    game = visit.game
    if not game.closed_rounds:
        return redirect("play:home", game.slug)
    number = chosen_round(request, 1, game.closed_rounds)
    context = _closed_round(visit, number)
    if context["debrief"]:
        context |= _analysis(game, context["debrief"])
    elif not context["job"]:
        return redirect(reverse("debrief", args=[game.slug], query={"tour": number}))
    return render_tab(request, visit, "learning/debrief/analysis.html", debrief_tab(game), context)


def _closed_round(visit: Visit, number: int) -> dict[str, Any]:
    game, team, seat = visit
    job = await_debriefs(game, team, [number])
    attempts = corrections_of(game, seat, number) if seat else specimens(game, team, number)
    return {
        "number": number,
        "numbers": range(1, game.open_round),
        "debrief": None if job else read_debrief(game, team, number),
        "job": job,
        "has_analysis": bool(analyst_of(game)) and not team.is_bot,
        "next_page": "situation"
        if poses_situations(game) and not game.economy_rules
        else "play:home",
        "attempts": attempts,
        "is_overtime": bool(seat and extra_time_ends(game, seat, number)),
        "justified": [attempt for attempt in attempts if attempt.justification],
    }


def _analysis(game: Game, explained: Debrief) -> dict[str, Any]:
    number, gap, what_if = explained.round_number, explained.gap, explained.what_if
    luck = explained.luck
    context: dict[str, Any] = {
        "gap": forecast_chart(gap) if gap and any(step.amount for step in gap.steps) else None,
        "why": causes_chart(explained.why),
        "causes": driver_names(has_markets=explained.why.has_markets).values(),
        "luck": luck and Spread(luck.sentences[-1], luck.draws, Span(_("Vous"), luck.actual)),
        "watch": [(point.text, concepts()[point.concept]) for point in explained.watch],
    }
    if what_if and has_sandbox(game):
        context["sandbox"] = sandbox_address(game, number)
        if what_if.gain:
            context["best_plan"] = sandbox_address(game, number, what_if.best)
    return context


def correction_of(attempt: Attempt) -> Correction:
    solution, ranks = attempt.posed.solution, list(RELEVANCE_LABELS)
    return Correction(
        attempt,
        [(cause, index in attempt.causes) for index, cause in enumerate(solution.causes)],
        [
            (model, decision_models()[model.key], str(RELEVANCE_LABELS[model.relevance]))
            for model in sorted(solution.models, key=lambda model: ranks.index(model.relevance))
        ],
        [concepts()[key] for key in attempt.posed.concepts],
        attempt.score,
        review_of(solution.exercise, attempt.reply or {}) if solution.exercise else None,
    )


@team_view
def final_debrief(request: HttpRequest, visit: Visit) -> HttpResponse:
    game, team, seat = visit
    if not game.is_finished:
        return redirect("debrief", game.slug)
    job = await_debriefs(game, team)
    debriefs = [] if job else read_debriefs(game, team)
    history = list(team.turns.filter(number__lt=game.open_round).values_list("facts", flat=True))
    context: dict[str, object] = {
        "job": job,
        "is_overtime": bool(seat and overtime_round(game, seat)),
        "summary": game_summary(history),
        "story": debriefs and game_story(list(zip(history, debriefs, strict=True))),
        "chart": money_chart(history),
        "reveal": reveal_of(game),
    }
    if seat:
        to_review = mastery_of(Seat.objects.filter(pk=seat.pk)).to_review
        context |= {
            "grades": _titled_grades(game, seat),
            "to_review": [concepts()[key] for key in to_review],
        }
    return render_tab(
        request, visit, "learning/debrief/final_debrief.html", debrief_tab(game), context
    )


def _titled_grades(game: Game, seat: Seat) -> list[tuple[str, Grade]]:
    """A situation that the pupil never opened has no attempt to take its title from."""
    situation_sets = SituationSet.objects.filter(team__in=seat.grades.values("team"))
    facts = {
        (each.team_id, each.round_number): facts_in_words(game.rules, each.facts)
        for each in situation_sets
    }
    return [
        (
            grade.attempt.posed.question.title
            if grade.attempt
            else title_of(
                game.rules.situations[grade.key], facts[grade.team_id, grade.round_number]
            ),
            grade,
        )
        for grade in seat.grades.select_related("attempt").order_by("round_number", "pk")
        if grade.key not in situation_options(game).skipped_situations
    ]
