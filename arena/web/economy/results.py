"""A closed round, as its team sees it."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from arena.economy.indicators import indicator_cards
from arena.economy.news import news_of
from arena.economy.notices import remarks
from arena.economy.played import played_summary
from arena.economy.volumes import whole_demand, why_unmet
from arena.engine.company_round import Trace
from arena.engine.inputs.trades import Trade
from arena.engine.market.studies import Finding
from arena.models import Turn
from arena.web.economy.screens import economy_rules
from arena.web.visits import Visit, chosen_round, render_tab, team_view
from common.charts import Chart, Series, round_labels

NOT_SUBMITTED: Mapping[str, str] = {
    Turn.Source.DRAFT: "Votre équipe n’avait pas validé : son dernier brouillon a été joué.",
    Turn.Source.REPEATED: "Votre équipe n’avait rien validé : sa décision précédente a été "
    "reconduite, sans les opérations ponctuelles.",
    Turn.Source.SUGGESTED: "Votre équipe n’avait rien validé : le plan suggéré a été joué.",
}
SUPPLY_SERIES: Mapping[Trade, tuple[str, str]] = {
    "making": ("produced", "Production"),
    "resale": ("produced", "Achats"),
    "services": ("capacity", "Capacité"),
}


@team_view
def results(request: HttpRequest, visit: Visit) -> HttpResponse:
    game, rules = visit.game, economy_rules(visit.game)
    if not game.closed_rounds:
        return redirect("play:decide", game.slug)
    number = chosen_round(request, 1, game.closed_rounds)
    turns = list(visit.team.turns.filter(number__lte=number).defer("opening", "draft", "measures"))
    turn, history = turns[-1], [each.facts for each in turns]
    setup, trace = rules.setup, rules.trace(turn.details)
    levers = {str(key): lever for key, lever in setup.economy.levers.items()}
    context = {
        "turn": turn,
        "number": number,
        "numbers": range(1, game.open_round),
        "total_income": sum(facts["net_income"] for facts in history),
        "not_submitted": NOT_SUBMITTED.get(turn.source, ""),
        "remarks": remarks(turn.details["notices"]),
        "news": news_of(setup.economy, trace.events),
        "cards": indicator_cards(setup, history, up_to_level=setup.level),
        "summary": played_summary(rules, turn),
        "segments": [
            (setup.economy.segments[key].name, demand, trace.sales.sold[key])
            for key, demand in trace.sales.demand.items()
            if demand
        ],
        "special_order": trace.sales.special_order,
        "cleared": trace.sales.cleared,
        "whole_demand": whole_demand(turn.facts),
        "why_unmet": why_unmet(turn.facts),
        "supply": _supply(setup.economy.trade, turn.facts, trace),
        "studies": [
            (levers[key].label, _by_subject([Finding(*each) for each in findings]))
            for key, findings in turn.details["studies"].items()
        ],
        "charts": company_charts(history, setup.economy.trade),
    }
    return render_tab(request, visit, "economy/results.html", "play:results", context)


def company_charts(history: Sequence[Mapping[str, float]], trade: Trade) -> list[Chart]:
    def series(names: Mapping[str, str]) -> list[Series]:
        return [Series(name, [facts[key] for facts in history]) for key, name in names.items()]

    labels = round_labels(len(history))
    money = series({"net_income": "Résultat net", "net_cash": "Trésorerie nette"})
    key, name = SUPPLY_SERIES[trade]
    volumes = [
        Series("Demande", [whole_demand(facts) for facts in history]),
        *series({"sold": "Ventes", key: name}),
    ]
    return [
        Chart("Résultat et trésorerie", "bar", "euros", labels, money),
        Chart(f"Demande, ventes et {name.lower()}, en volume", "bar", "count", labels, volumes),
    ]


def _supply(trade: Trade, facts: Mapping[str, float], trace: Trace) -> list[tuple[str, float]]:
    """From the opening stock to the closing one, so that no unit goes missing."""
    if trade == "services":
        return []
    batches = trace.supply.batches.values()
    launched = "Achats" if trade == "resale" else "Production lancée"
    rows = [
        (launched, sum(batch.launched for batch in batches)),
        ("Rebuts", -facts["scrapped"]),
        ("Sous-traitance", sum(batch.subcontracted for batch in batches)),
        ("Ventes", -facts["sold"]),
    ]
    opening = facts["stock_units"] - sum(units for _, units in rows)
    return [("Stock initial", opening), *((label, units) for label, units in rows if units)]


def _by_subject(findings: Sequence[Finding]) -> list[tuple[str, list[Finding]]]:
    return [(subject, list(group)) for subject, group in groupby(findings, lambda f: f.subject)]
