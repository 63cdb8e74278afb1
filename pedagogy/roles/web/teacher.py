"""Who did what, for the class and for one team."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from arena.games.activities import set_activity_options
from arena.models import Game
from arena.web.economy.hidden_fields import read_counter
from arena.web.economy.screens import economy_rules
from arena.web.teachers import game_view
from arena.web.visits import chosen_round
from common.web.refusals import refusal_in_form
from pedagogy.roles.dealing import assign_desks, deal_open_round
from pedagogy.roles.desks import DESKS
from pedagogy.roles.models import Holding
from pedagogy.roles.notes import Briefing
from pedagogy.roles.options import has_roles, role_options
from pedagogy.roles.record import desk_records, member_records
from pedagogy.roles.rehearsal import rehearsal_of


class DesksForm(forms.Form):
    def __init__(self, data: Any, holdings: list[Holding]) -> None:
        super().__init__(data)
        for each in holdings:
            self.fields[f"seat-{each.seat_id}"] = forms.ChoiceField(
                label=each.seat.name,
                choices=[(key, desk.title) for key, desk in DESKS.items()],
                initial=each.desks[0],
            )

    def mains(self) -> dict[int, str]:
        return {int(name.removeprefix("seat-")): key for name, key in self.cleaned_data.items()}


@game_view
def overview(request: HttpRequest, game: Game) -> HttpResponse:
    economy_rules(game)
    if request.method == "POST":
        set_activity_options(game.pk, roles_rotate=request.POST.get("rotate") == "on")
        return redirect("roles:teacher", game.slug)
    context = _round(request, game)
    context |= {
        "teams": member_records(game, context["number"]),
        "titles": {key: str(desk.title) for key, desk in DESKS.items()},
        "rotates": role_options(game).roles_rotate,
    }
    return render(request, "roles/teacher.html", context)


@game_view
def team(request: HttpRequest, game: Game, number: int) -> HttpResponse:
    setup, context = economy_rules(game).setup, _round(request, game)
    shown, team = context["number"], get_object_or_404(game.teams.human(), number=number)
    holdings = list(team.holdings.filter(number=shown).select_related("seat"))
    form = DesksForm(request.POST or None, [each for each in holdings if each.desks])
    if form.is_valid():
        with refusal_in_form(form):
            assign_desks(game.pk, read_counter(request, "round"), team, form.mains())
            messages.success(request, _("Les postes sont attribués."))
            return redirect("roles:team", game.slug, number)
    context |= {
        "team": team,
        "records": desk_records(setup, get_object_or_404(team.turns, number=shown), holdings),
        "briefing": Briefing(rehearsal_of(game, shown), team.key),
        "form": form if shown == game.open_round and form.fields else None,
    }
    return render(request, "roles/team.html", context)


def _round(request: HttpRequest, game: Game) -> dict[str, Any]:
    last = min(game.open_round, game.round_count)
    number = chosen_round(request, 1, last)
    if number == game.open_round and has_roles(game):
        deal_open_round(game.pk)
    return {"game": game, "number": number, "numbers": range(1, last + 1), "desks": DESKS}
