"""What a typed decision means for each price and each project, redrawn as the team types."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from arena.economy.portfolio.positioning_map import PositioningMap, map_of
from arena.economy.portfolio.workshops import Load, loads_of
from arena.economy.volumes import Figures
from arena.engine.company_round import Offer
from arena.engine.inputs.levers import Decision
from arena.engine.market.outlets import mean_terms
from arena.engine.operations.development import Quote, new_model, quotes
from arena.engine.operations.supply import unit_costs
from arena.engine.planning.forecast import Outlook
from common.numbers import euros


class Readings(NamedTuple):
    margins: Mapping[str, str]  # By price control.
    map: PositioningMap | None
    projects: list[str]
    loads: list[Load]


def readings_of(outlook: Outlook, decision: Decision, forecast: Figures) -> Readings:
    """Without a forecast, there are no margins and no loads."""
    setup, company, offer = outlook.setup, outlook.company, outlook.offer(decision)
    margins = dict(_margins(outlook, offer)) if forecast else {}
    loads = loads_of(setup.economy, forecast)
    if not setup.has_development:
        return Readings(margins, None, [], loads)
    started = quotes(setup, company, offer.plan)
    projects = company.projects | {key: each.project for key, each in started.items()}
    drawn = map_of(outlook, setup.home, projects)
    return Readings(margins, drawn, list(_projects(outlook, offer, started)), loads)


def _margins(outlook: Outlook, offer: Offer) -> Iterator[tuple[str, str]]:
    setup, is_grid = outlook.setup, len(offer.outlets) > 1
    words = (
        _("Marge\u00a0: %(amount)s")
        if is_grid
        else _("Marge, après distribution\u00a0: %(amount)s")
    )
    wanted = {setup.lines[key].listing for key, fit in offer.fits.items() if fit}
    for key in offer.plan.prices:
        margin = words % {"amount": euros(_unit_margin(outlook, offer, key), 2)}
        yield setup.name_of("price", key), margin if key in wanted else _("Aucun client ici")


def _unit_margin(outlook: Outlook, offer: Offer, listing: str) -> float:
    """In euro cents, over the market's channels, before scrap."""
    product, market, _usual = outlook.setup.listings[listing]
    kept, transport = mean_terms(offer.outlets[market])
    costs = unit_costs(outlook.setup, outlook.company, offer.plan.supplier, product, offer.effects)
    return offer.plan.prices[listing] * kept - transport - sum(costs)


def _projects(outlook: Outlook, offer: Offer, started: Mapping[str, Quote]) -> Iterator[str]:
    setup, company = outlook.setup, outlook.company
    for key, product in setup.economy.products.items():
        if not (project := started[key].project if key in started else company.projects.get(key)):
            continue
        number = outlook.round_number + project.rounds_left
        model = new_model(setup, key, (project.performance, project.convenience), number)
        later = replace(company, models={key: model})
        figures = {
            "name": product.name,
            "number": number,
            "unit_cost": euros(sum(unit_costs(setup, later, offer.plan.supplier, key, {})), 2),
        }
        if key in started:
            yield _(
                "%(name)s : %(cost)s ce tour. En vente au tour %(number)s, pour un coût variable "
                "d’environ %(unit_cost)s."
            ) % (figures | {"cost": euros(started[key].cost)})
        else:
            yield (
                _(
                    "%(name)s : projet en cours. En vente au tour %(number)s, pour un coût "
                    "variable d’environ %(unit_cost)s."
                )
                % figures
            )
