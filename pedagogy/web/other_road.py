"""The road not taken. It replays several rounds, so the debrief leads to it by a link."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from arena.models import Game
from arena.web.economy.screens import economy_rules
from arena.web.visits import Visit, chosen_round, render_tab, team_view
from arena.words import dilemmas as words
from common.refusals import RefusedError
from pedagogy.debrief.background import replays_are_open
from pedagogy.debrief.other_road import fork_of
from pedagogy.web.path import debrief_tab


@team_view
def other_road(request: HttpRequest, visit: Visit) -> HttpResponse:
    game, team, __ = visit
    rules, number = economy_rules(game), chosen_round(request, 1, game.closed_rounds)
    if number not in _settled_rounds(game):
        return redirect("debrief", game.slug)
    if not replays_are_open(game):
        raise RefusedError(_("L’autre chemin reste fermé jusqu’à la fin de la compétition."))
    fork = fork_of(game, rules, team, number)
    context = {
        "number": number,
        "fork": fork,
        "outcome": words.outcome_words(fork.deal),
        "terms": words.terms_words(rules.economy, fork.deal),
        "timing": words.sequel_timing(fork.dilemma),
        "furthest": words.price_words(fork.dilemma, fork.furthest),
    }
    return render_tab(
        request, visit, "learning/debrief/other_road.html", debrief_tab(game), context
    )


def links(page: Any) -> dict[str, Any] | None:
    """A round's debrief leads to its own offer, and to those whose sequel was due in it. The final
    debrief leads to all."""
    game, number = page["game"], page.get("number")
    settled = _settled_rounds(game)
    if not settled or not replays_are_open(game):
        return None
    dilemmas = economy_rules(game).economy.dilemmas
    offers = [
        (each, dilemmas[key].title)
        for each, key in sorted(settled.items())
        if number in (None, each, *dilemmas[key].sequel_rounds)
    ]
    return {"offers": offers} if offers else None


def _settled_rounds(game: Game) -> dict[int, str]:
    keys = game.economy_rules.setup.dilemma_keys if game.economy_rules else {}
    return {number: key for number, key in keys.items() if number <= game.closed_rounds}
