"""Where a product's next version should stand, to keep up with the segments that it is made for."""

from collections.abc import Collection
from math import dist
from statistics import fmean
from typing import NamedTuple

from arena.engine.inputs.levers import Value
from arena.engine.inputs.parameters import Segment
from arena.engine.inputs.setup import Setup
from arena.engine.market.outlets import open_markets
from arena.engine.market.positioning import fit, ideal
from arena.engine.operations.development import quote
from arena.engine.planning.forecast import Outlook
from arena.engine.state import Model

WORN_FIT = 0.8  # By habit, a version is replaced before its fit falls under this.


class Renewal(NamedTuple):
    levers: dict[str, Value]
    cost: int
    model: Model  # Its place alone.
    kept_fit: float  # Over the two rounds after the project, without it and with it.
    new_fit: float


def made_for(setup: Setup, segment: Segment) -> str:
    """The product that a segment buys, or whose first position is the nearest to its ideal."""
    products = setup.economy.products
    return segment.product or min(products, key=lambda x: dist(products[x].position, segment.ideal))


def renewal(
    outlook: Outlook, product: str, markets: Collection[str], lead: float = 0
) -> Renewal | None:
    """It aims at its segments' ideals, weighed by their worth, `lead` rounds after its launch."""
    setup, company = outlook.setup, outlook.company
    segments = [
        each
        for each in setup.economy.segments.values()
        if each.market in markets and each.base and made_for(setup, each) == product
    ]
    if not segments or product in company.projects:
        return None
    weights = [each.base * each.reference for each in segments]
    current = company.models.get(product)
    first = outlook.round_number + (1 if current else 2)
    now, then = ([ideal(setup, each, first + n) for each in segments] for n in (0, 1))
    x, y = (
        max(
            1,
            round(
                fmean(
                    [a[n] + lead * (b[n] - a[n]) for a, b in zip(now, then, strict=True)], weights
                )
            ),
        )
        for n in (0, 1)
    )

    def mean_fit(model: Model, age: int) -> float:
        fits = [
            fit(setup, each, ideals[place], model._replace(age=age + later))
            for later, ideals in enumerate((now, then))
            for place, each in enumerate(segments)
        ]
        return fmean(fits, weights * 2)

    model = Model(x, y, 0, 1, {})
    return Renewal(
        {setup.name_of("performance", product): x, setup.name_of("convenience", product): y},
        quote(setup, company, product, x, y).cost,
        model,
        mean_fit(current, current.age + 1) if current else 0,
        mean_fit(model, 0),
    )


def rounds_ahead(outlook: Outlook) -> int:
    """The story's that remain after this one. Past its end, nobody knows when the game stops."""
    left = len(outlook.setup.economy.story) - outlook.round_number
    return left if left >= 0 else 3


def habitual_renewals(outlook: Outlook, products: Collection[str]) -> dict[str, Value]:
    levers: dict[str, Value] = {}
    if outlook.setup.has_development and rounds_ahead(outlook):
        markets = open_markets(outlook.setup, outlook.company)
        for product in products:
            if (found := renewal(outlook, product, markets, 0.5)) and found.kept_fit < WORN_FIT:
                levers |= found.levers
    return levers
