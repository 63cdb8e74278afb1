"""A member's own page: their desks and notes, their teammates', and last round's record."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.economy.deciding.projection import is_forecast_hidden
from arena.web.economy.hidden_fields import read_counter
from arena.web.economy.screens import economy_rules, is_being_decided
from arena.web.visits import Visit, render_tab, team_view
from common.web.refusals import refusal_as_message, refusal_in_form
from pedagogy.roles.dealing import open_holdings
from pedagogy.roles.desks import DESKS, controls_by_desk
from pedagogy.roles.holding import explain, holders_of, own_holding, read_notes, take_over
from pedagogy.roles.models import STATEMENT_LENGTH
from pedagogy.roles.notes import Briefing
from pedagogy.roles.options import has_roles, role_options
from pedagogy.roles.record import desk_records
from pedagogy.roles.rehearsal import rehearsal_of


class StatementForm(forms.Form):
    statement = forms.CharField(
        label=gettext_lazy("Pourquoi ces choix\u00a0?"),
        help_text=gettext_lazy(
            "Votre équipe et votre professeur le liront à côté de vos chiffres."
        ),
        max_length=STATEMENT_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 2}),
    )


@team_view
def desk(request: HttpRequest, visit: Visit) -> HttpResponse:
    game, team, seat = visit
    if not has_roles(game):
        raise Http404
    form = StatementForm(request.POST if "statement" in request.POST else None)
    if request.method == "POST":
        number = read_counter(request, "round")
        if not form.is_bound:
            if (key := request.POST.get("take_over")) not in DESKS:
                raise BadRequest
            with refusal_as_message(request):
                take_over(visit.pupil, number, key)
            return redirect("roles:desk", game.slug)
        if form.is_valid():
            with refusal_in_form(form):
                explain(visit.pupil, number, form.cleaned_data["statement"])
                messages.success(request, _("Votre explication est enregistrée."))
                return redirect("roles:desk", game.slug)
    setup = economy_rules(game).setup
    holdings = open_holdings(game, team) if is_being_decided(game) else []
    context: dict[str, Any] = {
        "form": form,
        "desks": DESKS,
        "controls": controls_by_desk(setup),
        "holders": {key: holders_of(key, holdings) for key in DESKS},
        "relays": {key: [each for each in holdings if key in each.relays] for key in DESKS},
        "holdings": holdings,
        "own": (own := own_holding(seat, holdings)),
        "rotates": role_options(game).roles_rotate,
        "last": [],
    }
    if own:
        form.initial["statement"] = own.statement
        rehearsal = rehearsal_of(game, game.open_round)
        context["briefing"] = Briefing(rehearsal, team.key, hides_forecast=is_forecast_hidden(game))
        context["noted"] = read_notes(own, holdings)
    if past := list(team.holdings.filter(number=game.closed_rounds).select_related("seat")):
        context["last"] = desk_records(setup, team.turns.get(number=game.closed_rounds), past)
    return render_tab(request, visit, "roles/desk.html", "play:activities", context)


def reminder(page: Any) -> dict[str, Any] | None:
    """Above the levers."""
    game = page["game"]
    return {"slug": game.slug} if has_roles(game) else None


def unheard(page: Any) -> dict[str, Any] | None:
    """Beside the button that submits: who has not been heard."""
    game, team, seat = page["visit"]
    if not has_roles(game):
        return None
    turn = page["turn"]
    heard = {seat_id for __, seat_id in turn.setters.values()} | {seat.pk}
    silent = [x.seat for x in open_holdings(game, team) if not (x.seat_id in heard or x.statement)]
    return {"silent": silent} if silent else None
