"""A closed round, explained."""

from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from arena.models import Game
from arena.web.visits import Visit, chosen_round, render_tab, team_view
from pedagogy.cards import LessonCard, concepts, decision_models
from pedagogy.debrief.background import await_debriefs, read_debrief
from pedagogy.debrief.explanation import Debrief
from pedagogy.grades.scoring import RELEVANCE_LABELS
from pedagogy.models import Attempt
from pedagogy.situations.attempts import corrections_of, specimens
from pedagogy.situations.questions import CauseVerdict, ModelVerdict
from pedagogy.situations.situation_sets import poses_situations
from pedagogy.web.drawings import cascade, scatter
from pedagogy.web.path import debrief_tab
from pedagogy.web.sandbox import has_sandbox, sandbox_address

TEMPLATE = "learning/debrief.html"


class Correction(NamedTuple):
    attempt: Attempt
    causes: list[tuple[CauseVerdict, bool]]  # Each with whether it was ticked.
    models: list[tuple[ModelVerdict, LessonCard, str]]
    concepts: list[LessonCard]


@team_view
def debrief(request: HttpRequest, visit: Visit) -> HttpResponse:
    game, team, seat = visit
    if not game.closed_rounds:
        return redirect("play:home", game.slug)
    number = chosen_round(request, 1, game.closed_rounds)
    job = await_debriefs(game, team, [number])
    explained = None if job else read_debrief(game, team, number)
    attempts = corrections_of(game, seat, number) if seat else specimens(game, team, number)
    context = {
        "step": "debrief",
        "number": number,
        "numbers": range(1, game.open_round),
        "facts": team.turns.values_list("facts", flat=True).get(number=number),
        "debrief": explained,
        "job": job,
        "next_page": "situation" if poses_situations(game) else "play:home",
        "corrections": [_correction(attempt) for attempt in attempts],
        "justified": [attempt for attempt in attempts if attempt.justification],
    }
    if explained:
        context |= _analysis(game, explained)
    return render_tab(request, visit, TEMPLATE, debrief_tab(game), context)


def _analysis(game: Game, explained: Debrief) -> dict[str, Any]:
    number, gap, what_if = explained.round_number, explained.gap, explained.what_if
    context: dict[str, Any] = {
        "gap": cascade(gap) if gap and any(step.amount for step in gap.steps) else None,
        "why": cascade(explained.why),
        "scatter": explained.luck and scatter(explained.luck),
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
            (model, decision_models()[model.key], RELEVANCE_LABELS[model.relevance])
            for model in sorted(solution.models, key=lambda model: ranks.index(model.relevance))
        ],
        [concepts()[key] for key in attempt.posed.concepts],
    )
