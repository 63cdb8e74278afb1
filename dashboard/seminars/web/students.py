"""The whole list, and who goes in which market and team."""

from collections.abc import Sequence

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from arena.games.seats.claims import confirm_claims
from common.refusals import RefusedError
from common.web.refusals import action
from dashboard.seminars import splitting
from dashboard.seminars.web.access import Charge, render_page, seminar_view


@seminar_view
def students(request: HttpRequest, charge: Charge) -> HttpResponse:
    listed = splitting.students_in(charge.game, charge.own_ids)
    seats = [line.seat for line, __ in listed if line.seat]
    return render_page(
        request,
        charge,
        "students",
        students=listed,
        came=len(seats),
        markets={market.pk: market for market in charge.own},
        teams=[x for x in splitting.teams_of(charge.game) if x.game_id in charge.own_ids],
        claims=[seat.pk for seat in seats if seat.entry_id and not seat.is_confirmed],
    )


@action(seminar_view, back="seminars:students")
def split(request: HttpRequest, charge: Charge) -> None:
    if not charge.is_whole:
        raise PermissionDenied
    if "balance" in request.POST:
        _tell_moves(request, splitting.balance_teams(charge.game.pk))
    else:
        splitting.split_list(charge.game.pk, at_random="in_order" not in request.POST)
        messages.success(request, _("La liste est répartie entre les marchés."))


@action(seminar_view, back="seminars:students")
def move(request: HttpRequest, charge: Charge) -> None:
    teams = {str(team.pk): team.pk for team in splitting.teams_of(charge.game)}
    ticked, team = request.POST.getlist("students"), teams.get(request.POST.get("team", ""))
    if not ticked or not team:
        raise RefusedError(_("Cochez au moins un nom, et choisissez une équipe."))
    _tell_moves(request, splitting.move_students(charge.game.pk, ticked, team, charge.own_ids))


@action(seminar_view, back="seminars:students")
def confirm(request: HttpRequest, charge: Charge) -> None:
    shown = set(request.POST.get("seats", "").split())
    for market in charge.own:
        seats = market.seats.values_list("pk", flat=True)
        confirm_claims(market.pk, [pk for pk in seats if str(pk) in shown])


def _tell_moves(request: HttpRequest, moves: Sequence[splitting.Place]) -> None:
    """They have to be told to change tables."""
    told = [f"{line.name} → {team.game.market_letter} · {team}" for line, team in moves]
    messages.success(
        request,
        _("À prévenir\u00a0: %(moves)s.") % {"moves": ", ".join(told)}
        if told
        else _("Personne n’a changé d’équipe."),
    )
