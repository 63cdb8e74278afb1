"""The open round's situations. Its template gets the question and the opened hints, never more."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from arena.games.seats.seating import note_attendance
from arena.web.economy.offer import has_offer
from arena.web.visits import Visit, render_tab, team_view
from common.refusals import RefusedError
from common.web.htmx import htmx_of
from pedagogy.cards import decision_models
from pedagogy.exercises.words.review import typed_digits
from pedagogy.grades.scoring import HINT_LABELS, hint_penalty
from pedagogy.models import Attempt
from pedagogy.situations.answering import (
    are_hints_free,
    check_round,
    hint_cap,
    hints_left,
    open_hint,
    submit_answer,
)
from pedagogy.situations.attempts import attempts_of, specimens
from pedagogy.situations.extra_time import (
    end_overtime,
    extra_time_ends,
    has_extra_time,
    overtime_round,
)
from pedagogy.situations.options import situation_options
from pedagogy.situations.second_try import is_unfinished, may_retry, parts_to_review
from pedagogy.web.answer_form import AnswerForm, fingerprint, form_for
from pedagogy.web.path import situation_tab

TEMPLATE = "learning/situations/situation.html"
MODEL_HINT = 4
LAST_GUIDED_LEVEL = 2  # Up to it, a screen asks one question and shows only its figures.


class ShownQuestionForm(forms.Form):
    """What the page showed, and the hint that it asks for, if any."""

    round = forms.IntegerField(min_value=1, max_value=999)
    key = forms.CharField()
    version = forms.CharField()
    hint = forms.IntegerField(min_value=1, max_value=999, required=False)


@team_view
def situation(request: HttpRequest, visit: Visit) -> HttpResponse:
    game, _team, seat = visit
    if request.method == "POST":
        return _receive(request, visit)
    late_round = seat and overtime_round(game, seat)
    late = _attempts(visit, late_round) if late_round else []
    if game.is_finished and not late:
        return redirect("final_debrief", game.slug)
    if game.in_practice:
        return redirect(game.manifest.play_screen, game.slug)
    attempts = late or _attempts(visit, game.open_round)
    asked = [each for each in attempts if each.key == request.GET.get("cas")]
    to_do = [each for each in attempts if not each.is_final]
    to_do += [each for each in attempts if seat and may_retry(game, seat, each)]
    if not attempts:
        context = {"number": game.open_round, "step": "situation"}
        return render_tab(
            request, visit, "learning/situations/no_situation.html", situation_tab(game), context
        )
    attempt = (asked or to_do or attempts)[0]
    form = form_for(attempt, initial=_as_typed(attempt))
    return _page(request, visit, attempts, attempt, form)


@require_POST
@team_view
def give_up_overtime(request: HttpRequest, visit: Visit, number: int) -> HttpResponse:
    end_overtime(visit.game.pk, visit.pupil.pk, number)
    return redirect(reverse("debrief", args=[visit.game.slug], query={"tour": number}))


def _receive(request: HttpRequest, visit: Visit) -> HttpResponse:
    stamp = ShownQuestionForm(request.POST)
    if not stamp.is_valid():
        raise BadRequest
    number, key, version, level = (stamp.cleaned_data[name] for name in stamp.fields)
    try:
        check_round(visit.game, visit.pupil, number)
        attempts = _attempts(visit, number)
        shown = [a for a in attempts if (a.key, fingerprint(a)) == (key, version)]
        if not shown:
            raise RefusedError(
                _(
                    "Cette situation a changé depuis l’affichage de la page\u00a0: votre envoi "
                    "n’a pas été pris en compte."
                )
            )
        if level:
            return _hint(request, visit, attempts, shown[0], level)
        form = form_for(shown[0], request.POST)
        if not form.is_valid():
            return _page(request, visit, attempts, shown[0], form)
        written = form.cleaned_data["justification"]
        answered = submit_answer(visit.pupil, number, key, form.answer, written)
        is_done = all(each.is_final or each.key == key for each in attempts)
        is_done = is_done and not may_retry(visit.game, visit.pupil, answered)
        if number <= visit.game.closed_rounds:
            visit.pupil.refresh_from_db(fields=["overtime"])
        else:
            note_attendance(visit.pupil)
        # An offer ends the situation, so it must not be skipped on the way to the desks.
        if is_done and number == visit.game.open_round and not has_offer(visit.game):
            messages.success(request, _("Réponse enregistrée. Correction après le tour."))
            return redirect(visit.game.manifest.play_screen, visit.game.slug)
    except RefusedError as refusal:
        messages.error(request, str(refusal))
    if number <= visit.game.closed_rounds and not extra_time_ends(visit.game, visit.pupil, number):
        return redirect(reverse("debrief", args=[visit.game.slug], query={"tour": number}))
    return redirect(reverse("situation", args=[visit.game.slug], query={"cas": key}))


def _hint(
    request: HttpRequest, visit: Visit, attempts: list[Attempt], attempt: Attempt, level: int
) -> HttpResponse:
    """Whatever happens, what the pupil has ticked and typed stays."""
    refused = ""
    try:
        attempt = open_hint(visit.pupil, attempt.round_number, attempt.key, level)
    except RefusedError as refusal:
        refused = str(refusal)
    if htmx_of(request):
        context = (
            visit._asdict() | hints_context(request, visit, attempt) | {"hint_refusal": refused}
        )
        return render(request, "learning/situations/hints.html", context)
    typed = {**request.POST.dict(), "causes": request.POST.getlist("causes")}
    form = form_for(attempt, initial=typed)
    return _page(request, visit, attempts, attempt, form, hint_refusal=refused, is_kept=True)


def _attempts(visit: Visit, number: int) -> list[Attempt]:
    game, team, seat = visit
    return attempts_of(game, seat, number) if seat else specimens(game, team, number)


def _page(
    request: HttpRequest,
    visit: Visit,
    attempts: list[Attempt],
    attempt: Attempt,
    form: AnswerForm,
    **extra: Any,
) -> HttpResponse:
    question = attempt.posed.question
    others = [each for each in attempts if each.key != attempt.key and not each.is_final]
    context = {
        "step": "situation",
        "number": attempt.round_number,
        "key": attempt.key,
        "cases": [(each.key, each.posed.question.title, each.is_final) for each in attempts],
        "is_scripted": bool(visit.game.rules.situations[attempt.key].round),
        "next_key": others[0].key if others else "",
        "question": question,
        "version": fingerprint(attempt),
        "models": [decision_models()[option.key] for option in question.models],
        "form": form,
        "is_guided": visit.game.level <= LAST_GUIDED_LEVEL,
        "screen": form.screen_of(next(iter(form.errors), "story")),
        "is_team_answer": attempt.seat_id is None and situation_options(visit.game).answers_by_team,
        "is_outdated": attempt.is_outdated,
        "given_answer": _in_words(attempt),
    }
    context |= (
        hints_context(request, visit, attempt) | _accommodations(visit, attempts, attempt) | extra
    )
    return render_tab(request, visit, TEMPLATE, situation_tab(visit.game), context)


def _accommodations(visit: Visit, attempts: list[Attempt], attempt: Attempt) -> dict[str, Any]:
    game, _team, seat = visit
    is_own = seat and attempt.seat_id == seat.pk
    context: dict[str, Any] = {
        "to_review": parts_to_review(attempt) if seat and may_retry(game, seat, attempt) else [],
        "has_second_try": is_own and seat and seat.has_second_try and not game.is_competitive,
        "has_own_time": False,
    }
    if not seat or not has_extra_time(game, seat):
        return context
    is_overtime = attempt.round_number <= game.closed_rounds
    if is_overtime or any(is_unfinished(game, seat, each) for each in attempts):
        context |= {
            "has_own_time": True,
            "own_deadline": extra_time_ends(game, seat, attempt.round_number),
            "is_overtime": is_overtime,
        }
        if not game.is_competitive:
            context["stays"] = True
    return context


def _as_typed(attempt: Attempt) -> dict[str, Any]:
    """A second try starts from the first."""
    figure = "" if attempt.figure is None else typed_digits(attempt.figure)
    reply = {name: typed_digits(value) for name, value in (attempt.reply or {}).items()}
    typed = {"figure": figure, "justification": attempt.justification}
    return attempt.answer._asdict() | typed | reply


def _in_words(attempt: Attempt) -> dict[str, Any] | None:
    if not attempt.answered_at:
        return None
    question = attempt.posed.question
    return {
        "author": attempt.author,
        "causes": [question.causes[index] for index in attempt.causes],
        "model": decision_models().get(attempt.model),
        "figure": attempt.figure_text,
        "justification": attempt.justification,
    }


def hints_context(request: HttpRequest, visit: Visit, attempt: Attempt) -> dict[str, Any]:
    game, _team, seat = visit
    is_at_work = request.method == "POST" or "essai" in request.GET
    is_final = attempt.is_final and not (is_at_work and seat and may_retry(game, seat, attempt))
    opened, cap = attempt.hints_opened, hint_cap(game)
    offer = None
    if opened < cap and not is_final:
        offer = {
            "level": opened + 1,
            "label": HINT_LABELS[opened],
            "penalty": hint_penalty(opened + 1, attempt.free_hints),
        }
    models = attempt.posed.solution.models if opened >= MODEL_HINT else ()
    best = next((decision_models()[each.key] for each in models if each.relevance == "best"), None)
    return {
        "is_final": is_final,
        "are_free": bool(seat and are_hints_free(game, seat, attempt)),
        "hints": [
            (label, text, best if level == MODEL_HINT else None)
            for level, label, text in zip(
                range(1, opened + 1), HINT_LABELS, attempt.posed.hints, strict=False
            )
        ],
        "penalty": hint_penalty(opened, attempt.free_hints),
        "hints_language": attempt.posed.question.language,
        "hint_offer": offer,
        "hint_cap": cap,
        "hints_left": hints_left(game, visit.team),
    }
