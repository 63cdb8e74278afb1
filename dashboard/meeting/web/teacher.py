"""The teacher's side of a general meeting: the jury, its rubric and what it has marked."""

from functools import wraps
from typing import Any

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from arena.games.seats.seating import rosters
from arena.games.seminars import markets_of
from arena.games.teaching import taught_games
from arena.models import Game
from arena.web.joining.addresses import qr_image
from arena.web.teachers import game_view
from common.mail import site_address
from common.web.refusals import View, action, refusal_in_form
from dashboard.meeting import jury
from dashboard.meeting.models import Hearing, Juror, Sheet
from dashboard.meeting.options import all_criteria, has_accounts, has_meeting, set_rubric
from dashboard.meeting.scores import Verdict
from dashboard.meeting.sheets import members_of
from dashboard.meeting.web.forms import JurorForm, PresenceForm, RubricForm, SeminarJurorForm
from licensing.web.access import account_of


def meeting_view(view: View) -> View:
    """While the activity is off, its pages lead to its switch."""

    @wraps(view)
    def guarded(request: HttpRequest, game: Game, **parameters: Any) -> HttpResponse:
        if not has_meeting(game):
            return redirect("teacher:activities", game.slug)
        return view(request, game, **parameters)

    return game_view(guarded)


@meeting_view
def overview(request: HttpRequest, game: Game) -> HttpResponse:
    form = (SeminarJurorForm if _has_all_markets(request, game) else JurorForm)(
        request.POST or None
    )
    if form.is_valid():
        with refusal_in_form(form, "name"):
            jury.add_juror(game.pk, **form.cleaned_data)
            return redirect(reverse("meeting:teacher", args=[game.slug], fragment="jury"))
    context = {
        "game": game,
        "has_accounts": has_accounts(game),
        "rosters": rosters(game),
        "verdict": Verdict(game),
        "jurors": [(each, _link(request, each)) for each in _jurors(request, game)],
        "markets": markets_of(game),
        "form": form,
    }
    return render(request, "meeting/teacher.html", context)


@meeting_view
def cards(request: HttpRequest, game: Game) -> HttpResponse:
    """One juror's alone, if the address names them: a screen must not show them another's link."""
    chosen = request.GET.get("jure")
    jurors = [j for j in _jurors(request, game) if j.has_link and chosen in (None, str(j.pk))]
    context = {"game": game, "cards": [(j, qr_image(_link(request, j))) for j in jurors]}
    return render(request, "meeting/cards.html", context)


@action(game_view, "meeting:teacher")
def renew(request: HttpRequest, game: Game, juror_id: int) -> None:
    for juror in _jurors(request, game).filter(pk=juror_id):
        jury.renew_link(game.pk, juror.pk)


@action(game_view, "meeting:teacher")
def revoke(request: HttpRequest, game: Game, juror_id: int | None = None) -> None:
    jury.revoke_links(game.pk, [j.pk for j in _jurors(request, game) if juror_id in (None, j.pk)])


@meeting_view
def remove(request: HttpRequest, game: Game, juror_id: int) -> HttpResponse:
    juror = _jurors(request, game).filter(pk=juror_id).first()
    if juror and request.method == "GET":
        teams = [each.team for each in juror.sheets.select_related("team").order_by("team")]
        return render(
            request, "meeting/remove.html", {"game": game, "juror": juror, "teams": teams}
        )
    if juror and request.method == "POST":
        jury.remove_juror(game.pk, juror_id)
    return redirect("meeting:teacher", game.slug)


@meeting_view
def rubric(request: HttpRequest, game: Game) -> HttpResponse:
    markets = markets_of(game)
    given = [
        *Sheet.objects.filter(team__game__in=markets).values_list("levels", flat=True),
        *Hearing.objects.filter(seat__game__in=markets).values_list("levels", flat=True),
    ]
    form = RubricForm(request.POST or None, all_criteria(game), set().union(*given))
    if form.is_valid():
        set_rubric(game.pk, form.cleaned_data["rubric"])
        messages.success(request, _("La grille est enregistrée."))
        return redirect("meeting:teacher", game.slug)
    return render(request, "meeting/rubric.html", {"game": game, "form": form, "markets": markets})


@meeting_view
def team(request: HttpRequest, game: Game, number: int) -> HttpResponse:
    shown = get_object_or_404(game.teams.human(), number=number)
    members, verdict = members_of(shown), Verdict(game)
    forms = {
        seat: PresenceForm(
            request.POST or None,
            prefix=str(seat.pk),
            initial={"status": verdict.presence.get(seat.pk, "")},
        )
        for seat in members
    }
    if request.method == "POST":
        for seat, form in forms.items():
            if form.is_valid() and form.has_changed():
                jury.set_presence(game.pk, seat.pk, form.cleaned_data["status"])
        messages.success(request, _("Les présences sont enregistrées."))
        return redirect("meeting:team", game.slug, number)
    context = {"game": game, "team": shown, "verdict": verdict, "forms": forms}
    return render(request, "meeting/team.html", context)


def _has_all_markets(request: HttpRequest, game: Game) -> bool:
    taught = taught_games(account_of(request)).filter(seminar=game.seminar_id)
    return bool(game.seminar_id) and taught.count() == len(markets_of(game))


def _jurors(request: HttpRequest, game: Game) -> QuerySet[Juror]:
    """A link to every market would show a colleague the names of other people's students."""
    jurors = jury.jurors_of(game)
    return jurors if _has_all_markets(request, game) else jurors.filter(hears_all_markets=False)


def _link(request: HttpRequest, juror: Juror) -> str:
    if not juror.has_link:
        return ""
    return site_address(request) + reverse("meeting:juror", args=[juror.token])
