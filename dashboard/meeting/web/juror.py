"""A juror's pages. Their link is all that proves who they are."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from arena.models import Seat, Team
from arena.web.repeats.sent_twice import repeatable
from common.refusals import RefusedError
from common.web.htmx import htmx_of
from common.wording import one_by_one
from dashboard.meeting.annual_report import AnnualReport
from dashboard.meeting.jury import juror_with, markets_heard_by
from dashboard.meeting.models import Juror
from dashboard.meeting.options import LEVELS, has_accounts, rubric_of
from dashboard.meeting.questions import questions_for
from dashboard.meeting.sheets import field_name, members_of, save_sheet, values_of
from dashboard.meeting.web.documents import team_file
from dashboard.meeting.web.forms import SheetForm

View = Callable[..., HttpResponse]


def juror_view(view: View) -> View:
    """Turns a URL's `token` into its `Juror`."""

    @login_not_required
    @wraps(view)
    def guarded(request: HttpRequest, token: str, **parameters: Any) -> HttpResponse:
        if not (juror := juror_with(token)):
            return render(request, "meeting/juror_shut_out.html", status=HTTPStatus.NOT_FOUND)
        response = view(request, juror, **parameters)
        response["X-Robots-Tag"] = "noindex"
        return response

    return guarded


@juror_view
def teams(request: HttpRequest, juror: Juror) -> HttpResponse:
    game, rubric = juror.game, rubric_of(juror.game)
    values = {each.team_id: values_of(each) for each in juror.sheets.prefetch_related("hearings")}
    heard = _teams_heard_by(juror)
    active = Seat.objects.filter(team__in=heard, status=Seat.Status.ACTIVE)
    seats = list(active.values_list("pk", "team"))
    rows = []
    for team in heard if has_accounts(game) else ():
        if members := [seat_id for seat_id, team_id in seats if team_id == team.pk]:
            names = [
                field_name(each.key, seat_id)
                for each in rubric
                for seat_id in (members if each.is_individual else [0])
            ]
            rows.append((team, len(values.get(team.pk, {}).keys() & names), len(names)))
    return render(request, "meeting/juror_teams.html", {"juror": juror, "game": game, "rows": rows})


@repeatable  # It saves at every tap, and may rightly send the same values twice.
@juror_view
def sheet(request: HttpRequest, juror: Juror, team_id: int) -> HttpResponse:
    team = get_object_or_404(_teams_heard_by(juror), pk=team_id)
    game = team.game
    rubric, members = rubric_of(game), members_of(team)
    # A round may be reopened while a juror marks: what they send is still taken.
    is_marking = request.method == "POST" and game.is_under_way
    if not (is_marking or has_accounts(game)):
        return redirect("meeting:juror", juror.token)
    stored = None if is_marking else juror.sheets.filter(team=team).first()
    sent = request.POST if is_marking else None
    form = SheetForm(sent, rubric, members, values_of(stored) if stored else {})
    if form.is_valid():
        typed = dict(form.cleaned_data)
        page = typed.pop("page")
        save_sheet(juror, team, page, typed, set(form.changed_data) & typed.keys())
        if form.is_outdated:
            messages.warning(
                request, _("La grille ou l’équipe vient de changer : vérifiez vos notes.")
            )
            return redirect("meeting:sheet", juror.token, team_id)
        if htmx_of(request) and "leave" not in request.POST:
            return render(request, "meeting/sheet_saved.html")
        return redirect("meeting:juror", juror.token)
    if is_marking and (htmx_of(request) or not has_accounts(game)):
        raise RefusedError(one_by_one(each for errors in form.errors.values() for each in errors))
    report = AnnualReport(game, team)
    context = {
        "juror": juror,
        "game": game,
        "team": team,
        "report": report,
        "questions": questions_for(game, report.turns, members),
        "rubric": rubric,
        "levels": LEVELS,
        "form": form,
        "field_name": field_name,
    }
    return render(request, "meeting/juror_sheet.html", context)


@juror_view
def report(request: HttpRequest, juror: Juror, team_id: int) -> HttpResponse:
    team = get_object_or_404(_teams_heard_by(juror), pk=team_id)
    back = reverse("meeting:sheet", args=[juror.token, team_id])
    return team_file(request, team.game, team, "pdf", back)


def _teams_heard_by(juror: Juror) -> QuerySet[Team]:
    teams = Team.objects.human().filter(game__in=markets_heard_by(juror))
    return teams.prefetch_related("game").order_by("game__market_number", "number")
