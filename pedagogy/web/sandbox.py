"""A closed round, replayed with another decision. The decision is in the address: none is kept."""

from collections.abc import Mapping
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from arena.economy.deciding.decision_sheet import DecisionSheet
from arena.economy.deciding.desks import desks_of
from arena.economy.deciding.played import as_funded
from arena.economy.deciding.typed_levers import write_value
from arena.economy.dilemmas import offer_of
from arena.economy.portfolio.presence import Presence, presence_of
from arena.engine.inputs.levers import Value
from arena.models import Game
from arena.web.economy.screens import economy_rules, has_results
from arena.web.visits import Visit, chosen_round, render_tab, team_view
from common.refusals import RefusedError
from common.web.htmx import htmx_of
from pedagogy.debrief.background import played_round, replays_are_open
from pedagogy.debrief.sandbox import sandbox

TEMPLATE = "learning/debrief/sandbox.html"


def has_sandbox(game: Game) -> bool:
    """Its form is the engine's decision form."""
    return has_results(game)


def sandbox_address(game: Game, number: int, changes: Mapping[str, Value] | None = None) -> str:
    controls = {control.name: control for control in economy_rules(game).setup.open_controls}
    typed = {name: write_value(controls[name], value) for name, value in (changes or {}).items()}
    return reverse("sandbox", args=[game.slug], query={"tour": number, **typed})


@team_view
def replay(request: HttpRequest, visit: Visit) -> HttpResponse:
    game, team, __ = visit
    if not has_sandbox(game):
        raise Http404
    if not replays_are_open(game):
        raise RefusedError(_("Le bac à sable est fermé jusqu’à la fin de la compétition."))
    rules, number = economy_rules(game), chosen_round(request, 1, game.closed_rounds)
    played = played_round(game, number)
    turn = team.turns.get(number=number)
    decision = as_funded(turn.played, turn.details)
    # A link names only the levers that it changes; the form leaves out its unticked boxes.
    texts = {
        cell.control.name: cell.text
        for cell in DecisionSheet.showing(rules.setup, decision).cells
        if cell.control.lever.kind != "flag" or "complet" not in request.GET
    }
    typed = DecisionSheet.typed(rules.setup, texts | request.GET.dict())
    # The team's estimate changes nothing in a replay.
    cells = [cell for cell in typed.cells if cell.control.key != "expected_sales"]
    sheet = DecisionSheet(cells, typed.decision)
    replayed = None if sheet.decision is None else sandbox(rules, played, team.key, sheet.decision)
    context: dict[str, Any] = {"sheet": sheet, "replay": replayed, "funding": None}
    outlook = rules.outlook(played.position.world, turn.opening, number)
    if sheet.decision is not None:
        context["funding"] = outlook.funding(sheet.decision)
    if htmx_of(request).trigger == "sandbox":
        return render(request, "learning/debrief/sandbox_live.html", context)
    idle = presence_of(rules.setup, outlook.company).idle
    context |= {
        "number": number,
        "offer": offer_of(outlook),
        "numbers": range(1, game.open_round),
        "desks": desks_of(rules.setup, sheet, {}, decision, presence=Presence(idle)),
    }
    return render_tab(request, visit, TEMPLATE, "play:results", context)
