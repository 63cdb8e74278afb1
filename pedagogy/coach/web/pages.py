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
from common.web.refusals import refusal_in_form
from pedagogy.cards import concepts
from pedagogy.coach import asking, language_model
from pedagogy.coach.models import QUESTION_LENGTH, Exchange

OPENERS = (
    gettext_lazy("Pourquoi ce résultat\u00a0?"),
    gettext_lazy("Où en est notre trésorerie\u00a0?"),
    gettext_lazy("Avons-nous eu de la chance\u00a0?"),
    gettext_lazy("Que surveiller au prochain tour\u00a0?"),
)


class QuestionForm(forms.Form):
    question = forms.CharField(
        label=gettext_lazy("Votre question, ou votre réponse au coach"),
        max_length=QUESTION_LENGTH,
        widget=forms.TextInput({"autocomplete": "off"}),
        error_messages={"required": gettext_lazy("Écrivez votre question.")},
    )


@team_view
def conversation(request: HttpRequest, visit: Visit) -> HttpResponse:
    game, team, seat = visit
    form = QuestionForm(request.POST if "question" in request.POST else None)
    if request.method == "POST":
        if "justification" in request.POST:
            asking.submit_justification(visit.pupil)
            return redirect(reverse("coach:conversation", args=[game.slug], fragment="latest"))
        if form.is_valid():
            with refusal_in_form(form):
                asking.ask(visit.pupil, form.cleaned_data["question"])
                return redirect(reverse("coach:conversation", args=[game.slug], fragment="latest"))
    context: dict[str, Any] = {"why_off": asking.why_off(game)}
    if asking.has_coach(game):
        number = chosen_round(request, 1, game.closed_rounds)
        exchanges = list(asking.readable_by(*visit, number).select_related("seat"))
        talked_of = team.coach_exchanges.filter(is_outdated=False).values_list("round_number")
        context |= {
            "number": number,
            "numbers": sorted({number, game.closed_rounds}.union(*talked_of)),
            "typed_questions": _typed_questions(seat) if seat else 0,
            "form": form,
            "exchanges": [
                (each, concepts().get(each.concept), language_model.wording_job(game, each))
                for each in exchanges
            ],
            "left": max(0, settings.ARENA_COACH_QUOTA - asking.conversation(game, team).count()),
            "openers": [
                text for text in map(str, OPENERS) if all(text != e.question for e in exchanges)
            ],
            "has_justification": bool(seat and asking.justification_of(game, seat)),
            "uses_model": language_model.is_on(game),
        }
    return render_tab(request, visit, "coach/conversation.html", "coach:conversation", context)


def _typed_questions(seat: Seat) -> int:
    """The browser keeps a half-typed question until this count shows that it was sent."""
    by_a_button = Q(question__in=OPENERS) | Q(question__startswith=asking.JUSTIFICATION)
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
    number = chosen_round(request, 1, max(numbers, default=1))
    context = {
        "game": game,
        "why_off": asking.why_off(game),
        "model": settings.ARENA_COACH_MODEL if language_model.is_configured() else "",
        "uses_model": language_model.is_on(game),
        "quota": settings.ARENA_COACH_QUOTA,
        "number": number,
        "numbers": numbers,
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
    return {"openers": OPENERS, "has_justification": bool(page["justified"])}


def teacher_tab(page: Any) -> dict[str, Any] | None:
    return None if asking.why_off(page["game"]) else {}
