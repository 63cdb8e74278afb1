"""A closed round, as its team sees it: its story, then the cash and the figures behind it."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from arena.economy.company.news import news_of
from arena.economy.deciding.played import played_summary
from arena.economy.dilemmas import sequel_news, settled_offer
from arena.economy.portfolio.sales import exchange_rows, listings_of, splits_of, trends_of
from arena.economy.portfolio.workshops import loads_of
from arena.economy.results.cash_bridge import STATEMENT_LINES, step_label, step_words
from arena.economy.results.company_charts import earnings_chart, money_chart, volume_chart
from arena.economy.results.indicators import indicator_cards
from arena.economy.results.round_story import RoundStory, round_story
from arena.economy.standpoint import standpoint
from arena.economy.volumes import whole_demand, why_unmet
from arena.engine.company_round import Trace
from arena.engine.inputs.trades import Trade
from arena.models import Game
from arena.web.economy.screens import economy_rules, has_markets
from arena.web.visits import View, Visit, chosen_round, render_tab, team_view

Page = Callable[[Visit, int, RoundStory], dict[str, Any]]


def _closed_round_page(
    template: str, exists: Callable[[Game], bool] = bool
) -> Callable[[Page], View]:
    """Makes a view of a function that gives the page's own context."""

    def decorate(page: Page) -> View:
        @wraps(page)
        def view(request: HttpRequest, visit: Visit) -> HttpResponse:
            game = visit.game
            economy_rules(game)
            if not game.closed_rounds:
                return redirect("play:decide", game.slug)
            if not exists(game):
                return redirect("play:results", game.slug)
            number = chosen_round(request, 1, game.closed_rounds)
            story = round_story(game, visit.team, number)
            context = {
                "number": number,
                "numbers": range(1, game.open_round),
                "story": story,
                "facts": story.facts,
                "history": story.history,
                **page(visit, number, story),
            }
            return render_tab(request, visit, template, "play:results", context)

        return team_view(view)

    return decorate


@_closed_round_page("economy/results/results.html")
def results(visit: Visit, number: int, story: RoundStory) -> dict[str, Any]:
    events = economy_rules(visit.game).economy.events
    # A beginner reads one remark, the gravest. The bank's last measure is its hardest.
    remarks = sorted(story.remarks, key=lambda remark: remark.tone == "error")[::-1]
    shown = 1 if visit.game.level <= 2 else len(remarks)
    outlook = standpoint(visit.game, visit.team).outlook
    return {
        "has_markets": bool(outlook.setup.home),
        "settled": settled_offer(outlook.setup, outlook.company, number),
        "sequels": sequel_news(outlook.setup, outlook.company, number),
        "events": [events[key].title for key in story.events],
        "remarks": remarks[:shown],
        "folded_remarks": remarks[shown:],
    }


@_closed_round_page("economy/results/cash.html")
def cash(visit: Visit, number: int, story: RoundStory) -> dict[str, Any]:
    steps = story.bridge.shown_steps()
    return {
        "chart": story.bridge.chart(),
        "steps": [
            (
                step_label(key),
                amount,
                *step_words(key, amount, is_rescued="rescue" in steps),
                STATEMENT_LINES[key],
            )
            for key, amount in steps.items()
        ],
    }


@_closed_round_page("economy/results/round_figures.html")
def figures(visit: Visit, number: int, story: RoundStory) -> dict[str, Any]:
    rules, turn = economy_rules(visit.game), visit.team.turns.get(number=number)
    setup, trace, trade = rules.setup, rules.trace(turn.details), rules.economy.trade
    served = setup.by_segment(trace.sales.sold)
    return {
        "news": news_of(setup.economy, trace.events),
        "cards": indicator_cards(setup, story.history, up_to_level=setup.level),
        "summary": played_summary(rules, turn),
        "segments": [
            (setup.economy.segments[key].name, demand, served[key])
            for key, demand in setup.by_segment(trace.sales.demand).items()
            if demand
        ],
        "special_order": trace.sales.special_order,
        "may_have_lot": number in setup.dilemma_keys and setup.economy.holds_stock,
        "inherited": trace.inherited,
        "cleared": trace.sales.cleared,
        "whole_demand": whole_demand(turn.facts),
        "why_unmet": why_unmet(turn.facts),
        "supply": _supply(trade, turn.facts, trace),
        "charts": [
            earnings_chart(story.facts),
            money_chart(story.history),
            volume_chart(story.history, trade),
        ],
    }


@_closed_round_page("economy/portfolio/sales.html", has_markets)
def sales(visit: Visit, number: int, story: RoundStory) -> dict[str, Any]:
    rules, facts = economy_rules(visit.game), story.facts
    trace, markets = rules.trace(visit.team.turns.get(number=number).details), rules.economy.markets
    return {
        "splits": splits_of(rules.economy, facts),
        "listings": listings_of(rules.setup, facts, trace),
        "loads": loads_of(rules.economy, facts),
        "exchanges": [
            (markets[key].name, exchange_rows(markets[key], each, facts[f"revenue_{key}"]))
            for key, each in trace.exchange.items()
        ],
        "charts": trends_of(rules.economy, story.history),
    }


def _supply(trade: Trade, facts: Mapping[str, float], trace: Trace) -> list[tuple[str, float]]:
    """From the opening stock to the closing one, so that no unit goes missing."""
    if trade == "services":
        return []
    batches = trace.supply.batches.values()
    launched = _("Achats") if trade == "resale" else _("Production lancée")
    rows = [
        (launched, sum(batch.launched for batch in batches)),
        (_("Rebuts"), -facts["scrapped"]),
        (_("Sous-traitance"), sum(batch.subcontracted for batch in batches)),
        (_("Ventes"), -facts["sold"]),
    ]
    opening = facts["stock_units"] - sum(units for _label, units in rows)
    return [(_("Stock initial"), opening), *((label, units) for label, units in rows if units)]
