"""A closed round, explained: its one lesson and its corrections, then the whole analysis."""

from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from arena.models import Game
from arena.web.visits import Visit, chosen_round, render_tab, team_view
from common.charts import Span, Spread
from pedagogy.cards import LessonCard, concepts, decision_models
from pedagogy.debrief.background import analyst_of, await_debriefs, read_debrief
from pedagogy.debrief.causes import driver_names
from pedagogy.debrief.explanation import Debrief, outcome_words
from pedagogy.debrief.lesson import causes_chart, forecast_chart, lesson_of
from pedagogy.grades.scoring import RELEVANCE_LABELS
from pedagogy.models import Attempt
from pedagogy.situations.attempts import specimens
from pedagogy.situations.extra_time import corrections_of, extra_time_ends
from pedagogy.situations.questions import CauseVerdict, ModelVerdict
from pedagogy.situations.situation_sets import poses_situations
from pedagogy.web.path import debrief_tab
from pedagogy.web.sandbox import has_sandbox, sandbox_address


class Correction(NamedTuple):
    attempt: Attempt
    causes: list[tuple[CauseVerdict, bool]]  # Each with whether it was ticked.
    models: list[tuple[ModelVerdict, LessonCard, str]]
    concepts: list[LessonCard]


@team_view
def debrief(request: HttpRequest, visit: Visit) -> HttpResponse:
    game, team, _seat = visit
    if not game.closed_rounds:
        return redirect("play:home", game.slug)
    number = chosen_round(request, 1, game.closed_rounds)
    context = _closed_round(visit, number)
    context["corrections"] = [_correction(attempt) for attempt in context["attempts"]]
    if game.economy_rules:
        lesson = lesson_of(game, team, number, context["debrief"])
        context |= {"lesson": lesson, "card": concepts().get(lesson.concept)}
    else:
        facts = team.turns.values_list("facts", flat=True).get(number=number)
        context |= {"lesson": None, "outcome": outcome_words(facts)}
    return render_tab(request, visit, "learning/debrief.html", debrief_tab(game), context)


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
    return render_tab(request, visit, "learning/analysis.html", debrief_tab(game), context)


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
        "causes": driver_names().values(),
        "luck": luck and Spread(luck.sentences[-1], luck.draws, Span(_("Vous"), luck.actual)),
        "watch": [(point.text, concepts()[point.concept]) for point in explained.watch],
    }
    if what_if and has_sandbox(game):
        context["sandbox"] = sandbox_address(game, number)
        if what_if.gain:
            context["best_plan"] = sandbox_address(game, number, what_if.best)
    return context


def _correction(attempt: Attempt) -> Correction:
    solution, ranks = attempt.posed.solution, list(RELEVANCE_LABELS)
    return Correction(
        attempt,
        [(cause, index in attempt.causes) for index, cause in enumerate(solution.causes)],
        [
            (model, decision_models()[model.key], str(RELEVANCE_LABELS[model.relevance]))
            for model in sorted(solution.models, key=lambda model: ranks.index(model.relevance))
        ],
        [concepts()[key] for key in attempt.posed.concepts],
    )
