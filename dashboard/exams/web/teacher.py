"""The teacher's exam: the room as it works, the settings, and the release."""

from collections import Counter
from collections.abc import Callable
from functools import wraps
from statistics import fmean
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from arena.games.seats.claims import seats_around
from arena.games.teaching import taught_games
from arena.models import ClassEntry, Game, Seat
from arena.web.teachers import game_view
from common.names import folded
from common.web.refusals import refusal_as_message, refusal_in_form
from dashboard.exams import incidents, setting
from dashboard.exams.models import Exam
from dashboard.exams.register import candidates
from dashboard.exams.web.correction import METHOD
from dashboard.exams.web.forms import SettingsForm, TimeForm
from licensing.web.access import account_of

View = Callable[..., HttpResponse]


def exam_view(view: View) -> View:
    """Turns a URL's `slug` into one of the teacher's games, and its exam."""

    @wraps(view)
    def with_exam(request: HttpRequest, game: Game, **parameters: Any) -> HttpResponse:
        if not setting.has_exam(game):
            return redirect("teacher:activities", game.slug)
        return view(request, game, setting.exam_of(game), **parameters)

    return game_view(with_exam)


@exam_view
def room(request: HttpRequest, game: Game, exam: Exam) -> HttpResponse:
    markets, teacher = {game.pk: game}, account_of(request)
    if game.seminar_id:  # A colleague sees the students of their own markets.
        markets = taught_games(teacher).filter(seminar=game.seminar_id).in_bulk()
    action = request.POST.get("action", "")
    form = TimeForm(request.POST if action == "add_time" else None)
    if form.is_valid():
        with refusal_as_message(request):
            count = incidents.add_time_for_all(markets, form.cleaned_data["minutes"], teacher.name)
            messages.success(
                request, _("Temps ajouté. Copies\u00a0: %(count)s.") % {"count": count}
            )
    elif change := {"open": setting.open_exam, "close": setting.close_exam}.get(action):
        with refusal_as_message(request):
            change(game.pk)
    if request.method == "POST" and not form.errors:
        return redirect("exam:teacher", game.slug)
    seats = Seat.objects.filter(game__in=markets)
    found = candidates(exam, seats)
    marks = [each.score for each in found if each.state == "ended" and each.score is not None]
    counts = Counter(each.state for each in found)
    is_marking = len(marks) < counts["ended"]
    listed = ClassEntry.objects.filter(school_class=game.school_class_id or 0, has_left=False)
    context = {
        "game": game,
        "exam": exam,
        "form": form,
        "method": METHOD,
        "markets": markets,
        "candidates": sorted(found, key=lambda each: folded(each.seat.name)),
        "addresses": {pk: reverse("exam:teacher", args=[x.slug]) for pk, x in markets.items()},
        "counts": counts,
        "is_live": not exam.is_over or counts["admitted"] or counts["writing"] or is_marking,
        "mean": fmean(marks) if marks else None,
        "waiting": seats.filter(status=Seat.Status.WAITING).exists(),
        "never_came": listed.exclude(seats__in=seats_around(game))
        if exam.game_id in markets
        else [],
    }
    return render(request, "exams/room.html", context)


@exam_view
def settings(request: HttpRequest, game: Game, exam: Exam) -> HttpResponse:
    form = SettingsForm(request.POST or None, game, exam)
    if form.is_valid():
        with refusal_in_form(form):
            setting.change_settings(game.pk, **form.settings)
            messages.success(request, _("Les réglages sont enregistrés."))
            return redirect("exam:teacher", game.slug)
    return render(request, "exams/settings.html", {"game": game, "form": form})


@exam_view
def release(request: HttpRequest, game: Game, exam: Exam) -> HttpResponse:
    if request.method == "POST":
        with refusal_as_message(request):
            setting.release_corrections(game.pk, account_of(request).name)
    if request.method == "POST" or exam.is_released:
        return redirect("exam:teacher", game.slug)
    counts = Counter(each.state for each in candidates(exam, seats_around(game)))
    missing = counts["expected"] + counts["absent"] + counts["admitted"]
    return render(request, "exams/release.html", {"game": game, "missing": missing})
