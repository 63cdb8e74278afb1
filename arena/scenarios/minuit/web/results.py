"""A closed day, as its team sees it."""

from collections.abc import Mapping
from dataclasses import replace

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.economy.results.company_charts import revenue_chart
from arena.economy.results.indicators import KeyFigure, shown_change
from arena.scenarios.minuit.facts import SOURCES
from arena.scenarios.minuit.rules.state import LooseEnd
from arena.scenarios.minuit.web.screens import is_minuit
from arena.web.visits import Visit, chosen_round, render_tab, team_view
from common.charts import Series

INDICATORS = {
    "revenue": (
        gettext_lazy("Chiffre d’affaires"),
        "euros",
        gettext_lazy("Les salles et les contrats."),
    ),
    "operating_result": (
        gettext_lazy("Résultat d’exploitation"),
        "euros",
        gettext_lazy("Prix des jeux et cessions compris."),
    ),
    "net_cash": (
        gettext_lazy("Trésorerie nette"),
        "euros",
        gettext_lazy("Salaires et entretien payés."),
    ),
    "morale": (
        gettext_lazy("Bonheur moyen"),
        "index",
        gettext_lazy("Il soutient la recette, et retient les artistes."),
    ),
}


def _card(key: str, facts: Mapping[str, float], before: Mapping[str, float] | None) -> KeyFigure:
    label, unit, meaning = INDICATORS[key]
    change = shown_change(facts[key], before[key], unit) if before else None
    tone = "" if not change else "good" if change > 0 else "bad"
    return KeyFigure(str(label), unit, facts[key], change, tone, str(meaning))


@team_view
def results(request: HttpRequest, visit: Visit) -> HttpResponse:
    game = visit.game
    if not is_minuit(game):
        raise Http404
    if not game.closed_rounds:
        return redirect("minuit:agency", game.slug)
    number = chosen_round(request, 1, game.closed_rounds)
    turns = list(visit.team.turns.filter(number__lte=number).defer("opening"))
    history, turn = [each.facts for each in turns], turns[-1]
    facts, before = history[-1], history[-2] if number > 1 else None
    public = game.rounds.values_list("public", flat=True).get(number=number)
    trend = [
        Series(str(INDICATORS[key][0]), [each[key] for each in history])
        for key in ("revenue", "operating_result")
    ]
    days = [_("J%(number)s") % {"number": day} for day in range(1, number + 1)]
    context = {
        "number": number,
        "numbers": range(1, game.open_round),
        "facts": facts,
        "loose_ends": [LooseEnd(*each) for each in turn.details.get("loose_ends", ())],
        "prizes_aside": facts["net_cash"] - turn.measures["managed_cash"],
        "cards": [_card(key, facts, before) for key in INDICATORS],
        "sources": [(label, facts[f"cash_{key}"]) for key, label in SOURCES.items()],
        "gains": sum(facts[f"cash_{key}"] for key in SOURCES),
        "chart": replace(revenue_chart(history, days), series=trend, subject=""),
        "agencies": sorted(
            ((team, public[team.key]) for team in game.teams.all()),
            key=lambda row: -row[1]["revenue"],
        ),
    }
    return render_tab(request, visit, "minuit/results.html", "minuit:results", context)
