"""The team's conversation with the coach, and the teacher's reading of it."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.models import Game, Seat
from arena.web.teachers import game_view
from arena.web.visits import Visit, chosen_round, render_tab, team_view
from common.languages import LANGUAGES, speaking
from common.web.refusals import refusal_in_form
from pedagogy.coach import asking, language_model
from pedagogy.coach.built_in import Choices, openers
from pedagogy.coach.discretion import open_attempts, problem_of
from pedagogy.coach.models import QUESTION_LENGTH, Exchange
from pedagogy.coach.web.replies import links_of, shown
from pedagogy.situations.attempts import count_unanswered
from pedagogy.web.answer_form import fingerprint
from pedagogy.web.situation import hints_context


class QuestionForm(forms.Form):
    question = forms.CharField(
        label=gettext_lazy("Votre question, ou votre réponse au coach"),
        max_length=QUESTION_LENGTH,
        widget=forms.TextInput({"autocomplete": "off"}),
        error_messages={"required": gettext_lazy("Écrivez votre question.")},
    )


@team_view
def conversation(request: HttpRequest, visit: Visit) -> HttpResponse:
    form = QuestionForm(request.POST if "question" in request.POST else None)
    outcome: Exchange | Choices | None = None
    if "justification" in request.POST:
        outcome = asking.submit_justification(visit.pupil)
    elif form.is_valid():
        with refusal_in_form(form):
            outcome = asking.ask(visit.pupil, form.cleaned_data["question"])
    if isinstance(outcome, Exchange):
        return redirect(reverse("coach:conversation", args=[visit.game.slug], fragment="latest"))
    context: dict[str, Any] = {"why_off": asking.why_off(visit.game)}
    if asking.has_coach(visit.game):
        context |= _conversation(request, visit, outcome) | {"form": form}
    return render_tab(request, visit, "coach/conversation.html", "coach:conversation", context)


def _conversation(request: HttpRequest, visit: Visit, choices: Choices | None) -> dict[str, Any]:
    game, team, seat = visit
    number = chosen_round(request, 0, game.closed_rounds)
    is_current = number == game.closed_rounds
    exchanges = list(asking.readable_by(*visit, number).select_related("seat"))
    talked_of = team.coach_exchanges.filter(is_outdated=False).values_list("round_number")
    attempts = open_attempts(game, seat) if seat and exchanges and is_current else []
    problems = [*map(problem_of, attempts)]
    on_situations = [each.pk for each in exchanges if each.topic == "situation"]
    has_situation = bool(seat and not game.is_finished and count_unanswered(game, seat))
    usual = openers(has_results=game.closed_rounds > 0, has_situation=has_situation)
    context = {
        "number": number,
        "numbers": sorted({number, game.closed_rounds}.union(*talked_of)),
        "typed_questions": _typed_questions(seat) if seat else 0,
        "exchanges": [
            (
                each,
                shown(each, problems),
                links_of(each, game),
                language_model.wording_job(game, each),
            )
            for each in exchanges
        ],
        "left": max(0, settings.ARENA_COACH_QUOTA - asking.conversation(game, team).count()),
        "choices": choices,
        "openers": [text for text in usual if all(text != each.question for each in exchanges)],
        "has_justification": bool(seat and asking.justification_of(game, seat)),
        "uses_model": language_model.is_on(game),
        "helped_after": None,
    }
    if attempts and on_situations:  # Each reader has their own version, and their own hints.
        attempt = attempts[0]
        context |= hints_context(request, visit, attempt) | {
            "helped_after": on_situations[-1],
            "asked": attempt.posed.question,
            "stamp": {
                "round": attempt.round_number,
                "key": attempt.key,
                "version": fingerprint(attempt),
            },
        }
    return context


def _typed_questions(seat: Seat) -> int:
    """The browser keeps a half-typed question until this count shows that it was sent."""
    on_buttons = []
    for code in LANGUAGES:
        with speaking(code):
            on_buttons += openers(has_results=False, has_situation=True) + openers(has_results=True)
    by_a_button = Q(question__in=on_buttons) | Q(topic="justification")
    return Exchange.objects.filter(seat=seat).exclude(by_a_button).count()


@game_view
def transcript(request: HttpRequest, game: Game) -> HttpResponse:
    if request.method == "POST":
        is_allowed = request.POST.get("model") == "on"
        asking.allow_model(game.pk, is_allowed=is_allowed)
        messages.success(
            request,
            _("Modèle de langage activé.") if is_allowed else _("Modèle de langage désactivé."),
        )
        return redirect("coach:transcript", game.slug)
    exchanges = Exchange.objects.filter(team__game=game)
    numbers = sorted(set(exchanges.values_list("round_number", flat=True)))
    number = chosen_round(request, 0, max(numbers, default=0))
    context = {
        "game": game,
        "why_off": asking.why_off(game),
        "model": settings.ARENA_COACH_MODEL if language_model.is_configured() else "",
        "uses_model": language_model.is_on(game),
        "quota": settings.ARENA_COACH_QUOTA,
        "number": number,
        "numbers": numbers,
        "shown": shown,
        "exchanges": exchanges.filter(round_number=number)
        .select_related("team", "seat")
        .order_by("team__number", "pk"),
    }
    return render(request, "coach/transcript.html", context)


def debrief_panel(page: Any) -> dict[str, Any] | None:
    game = page["game"]
    is_latest = page["number"] == game.closed_rounds
    if not (page["seat"] and page["debrief"] and is_latest and asking.has_coach(game)):
        return None
    return {"openers": openers(has_results=True), "has_justification": bool(page["justified"])}


def teacher_tab(page: Any) -> dict[str, Any] | None:
    return None if asking.why_off(page["game"]) else {}
