"""A closed round's sales, by product, market and channel. Each split adds up to the revenue."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from arena.economy.portfolio.money import local_price, rate_words
from arena.economy.portfolio.presence import price_fact
from arena.economy.volumes import Figures
from arena.engine.company_round import Trace
from arena.engine.inputs.markets import Territory
from arena.engine.inputs.parameters import Economy
from arena.engine.inputs.setup import Setup
from arena.engine.records import Exchange
from common.charts import Chart, Series, round_labels
from common.numbers import euros, percent, rounded_euros, rounded_parts


class Slice(NamedTuple):
    key: str
    name: str
    units: int
    revenue: int  # Whole euros, in cents.


class Split(NamedTuple):
    key: str
    title: str
    slices: list[Slice]


class ListingRound(NamedTuple):
    product: str
    market: str
    price: str
    demand: int
    sold: int


def splits_of(economy: Economy, facts: Figures) -> list[Split]:
    parts = (
        ("products", _("Par produit"), economy.products),
        ("markets", _("Par marché"), economy.markets),
        ("channels", _("Par canal"), economy.channels),
    )
    return [
        Split(key, title, _slices({name: each.name for name, each in named.items()}, facts))
        for key, title, named in (parts if economy.markets else ())
    ]


def _slices(names: Mapping[str, str], facts: Figures) -> list[Slice]:
    slices = [
        Slice(key, name, int(facts[f"sold_{key}"]), int(facts[f"revenue_{key}"]))
        for key, name in names.items()
    ]
    units = int(facts["sold"]) - sum(each.units for each in slices)
    revenue = int(facts["revenue"]) - sum(each.revenue for each in slices)
    slices.append(Slice("other", _("Commandes spéciales et soldes"), units, revenue))
    slices = [each for each in slices if each.units or each.revenue]
    shown = rounded_parts([each.revenue for each in slices], rounded_euros(int(facts["revenue"])))
    return [each._replace(revenue=amount) for each, amount in zip(slices, shown, strict=True)]


def trends_of(economy: Economy, history: Sequence[Figures]) -> list[Chart]:
    """Revenue over the rounds, for each split that has had several parts."""
    charts = []
    for split, named in (_("Par produit"), economy.products), (_("Par marché"), economy.markets):
        revenues = {
            each.name: [facts.get(f"revenue_{key}", 0) for facts in history]
            for key, each in named.items()
        }
        lines = [Series(name, values) for name, values in revenues.items() if any(values)]
        if len(history) > 1 and len(lines) > 1 and history[-1]["revenue"]:
            first = max(revenues, key=lambda name: revenues[name][-1])
            share = percent(revenues[first][-1] / history[-1]["revenue"], 0)
            title = _("%(name)s : %(share)s de votre chiffre d’affaires")
            labels = round_labels(len(history))
            charts.append(
                Chart(
                    title % {"name": first, "share": share}, "line", "euros", labels, lines, split
                )
            )
    return charts


def listings_of(setup: Setup, facts: Figures, trace: Trace) -> list[ListingRound]:
    economy = setup.economy
    asked, sold = setup.by_listing(trace.sales.demand), setup.by_listing(trace.sales.sold)
    return [
        ListingRound(
            economy.products[product].name,
            economy.markets[market].name,
            local_price(economy.markets[market], facts[price_fact(key)]),
            asked.get(key, 0),
            sold.get(key, 0),
        )
        for key, (product, market, _usual) in setup.listings.items()
        if price_fact(key) in facts
    ]


def exchange_rows(
    territory: Territory, exchange: Exchange, revenue: float
) -> list[tuple[str, str]]:
    """`revenue` is the market's, which was invoiced at the round's rate."""
    on_sales = revenue * (1 - exchange.opening_rate / exchange.rate)
    rows = [
        (_("Cours quand vous avez décidé"), rate_words(territory, exchange.opening_rate)),
        (_("Cours du tour"), rate_words(territory, exchange.rate)),
        (_("Effet sur le chiffre d’affaires"), euros(round(on_sales), signed=True)),
        (_("Gain ou perte sur les créances"), euros(exchange.on_receivables, signed=True)),
    ]
    if not exchange.hedged:
        return rows
    return [
        *rows,
        (_("Somme vendue à terme"), local_price(territory, exchange.hedged)),
        (_("Cours à terme"), rate_words(territory, exchange.forward_rate)),
        (_("Gain ou perte sur la couverture"), euros(exchange.on_hedge, signed=True)),
    ]
