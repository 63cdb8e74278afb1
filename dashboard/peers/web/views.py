from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.games.activities import set_activity_options
from arena.models import Game
from arena.web.teachers import game_view
from arena.web.visits import Visit, render_tab, team_view
from common.web.refusals import refusal_as_message
from dashboard.peers import surveys
from dashboard.peers.options import peer_options
from dashboard.peers.web.forms import RatingsForm, SettingsForm
from dashboard.peers.webpa import SMALLEST_TEAM

STEPS = {"open": surveys.open_ratings, "close": surveys.close_ratings}
FLAGS = {
    "mutual_high": gettext_lazy(
        "%(rater)s et %(rated)s se donnent l’un à l’autre plus que les autres ne leur donnent."
    ),
    "mutual_low": gettext_lazy(
        "%(rater)s et %(rated)s se donnent l’un à l’autre moins que les autres ne leur donnent."
    ),
    "high": gettext_lazy("%(rater)s donne à %(rated)s bien plus que les autres."),
    "low": gettext_lazy("%(rater)s donne à %(rated)s bien moins que les autres."),
    "self_high": gettext_lazy("%(rater)s se donne bien plus que ses coéquipiers ne lui donnent."),
    "self_low": gettext_lazy("%(rater)s se donne bien moins que ses coéquipiers ne lui donnent."),
}


@game_view
def teacher(request: HttpRequest, game: Game) -> HttpResponse:
    options = peer_options(game)
    if options.peer_ratings and (step := STEPS.get(request.POST.get("step", ""))):
        with refusal_as_message(request):
            step(game.pk)
        return redirect("peer_ratings:teacher", game.slug)
    form = SettingsForm(request.POST or None, initial=options.model_dump())
    if form.is_valid():
        set_activity_options(game.pk, **{name: int(n) for name, n in form.cleaned_data.items()})
        messages.success(request, _("Réglages enregistrés."))
        return redirect("peer_ratings:teacher", game.slug)
    survey = surveys.survey_of(game)
    teams = surveys.rated_teams(game, is_closed=survey.is_closed) if survey else []
    context = {
        "game": game,
        "options": options,
        "form": form,
        "survey": survey,
        "smallest_team": SMALLEST_TEAM,
        "teams": [(each, _worded_flags(each)) for each in teams],
    }
    return render(request, "peers/teacher.html", context)


def _worded_flags(rated: surveys.RatedTeam) -> list[tuple[str, str]]:
    return [
        (
            flag.kind,
            FLAGS[flag.kind] % {"rater": rated.names[flag.rater], "rated": rated.names[flag.rated]},
        )
        for flag in rated.ratings.flags
    ]


def still_open(page: Any) -> dict[str, Any] | None:
    return {} if surveys.is_open(page["game"]) else None


@team_view
def rate(request: HttpRequest, visit: Visit) -> HttpResponse:
    seat, form, has_answered = visit.seat, None, False
    if seat:
        members = list(surveys.teammates(seat))
        form = RatingsForm(request.POST if request.method == "POST" else None, seat, members)
        if form.is_valid():
            with refusal_as_message(request):
                surveys.give_ratings(seat, form.points)
                return redirect("peer_ratings:rate", visit.game.slug)
        rated = set(seat.given_ratings.values_list("rated", flat=True))
        has_answered = rated >= {member.pk for member in members}
    context = {"form": form, "is_open": surveys.is_open(visit.game), "has_answered": has_answered}
    return render_tab(request, visit, "peers/rate.html", "play:activities", context)
