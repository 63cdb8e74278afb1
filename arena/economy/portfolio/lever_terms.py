"""The terms of the levers that a product, a market, a channel or a workshop has to itself."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from arena.economy.portfolio.money import rate_words
from arena.engine.company_round import Offer
from arena.engine.inputs.levers import Control
from arena.engine.inputs.setup import Setup
from arena.engine.market.outlets import rate_of
from arena.engine.operations.supply import subcontracting_cost, unit_costs, uptime
from arena.engine.operations.workshops import available_hours, hourly_cost, minutes_of, monthly_rent
from arena.engine.planning.forecast import Outlook
from common.numbers import euros, number, percent
from common.wording import labelled, one_by_one


def part_terms(outlook: Outlook, offer: Offer) -> dict[str, list[str]]:
    """By control, in place of the usual ones. A lever's bare key has those of its whole card."""
    controls = outlook.setup.open_controls
    own = {
        each.name: [*_selling(outlook, offer, each), *_making(outlook, offer, each)]
        for each in controls
    }
    return {name: terms for name, terms in own.items() if terms} | _shared(outlook, offer)


def _selling(outlook: Outlook, offer: Offer, control: Control) -> Iterator[str]:
    setup, company, economy = outlook.setup, outlook.company, outlook.setup.economy
    product, market = control.product or "", economy.markets.get(control.part)
    match control.key:
        case "price":
            cost = sum(unit_costs(setup, company, offer.plan.supplier, product, offer.effects))
            told = _("Coût variable : %(cost)s.") % {"cost": euros(cost, 2)}
            # A beginner sees the margin, and finds how it is reached in the help.
            yield f"{told} {_net_of()}" if setup.level == 1 else told
        case "expected_sales" if control.subject in company.prices:
            demand = setup.by_listing(company.demand).get(control.subject, 0)
            if len(offer.outlets) > 1:  # A grid has room for the figure alone.
                yield number(demand)
            else:
                yield _("Dernière demande\u00a0: %(units)s.") % {"units": number(demand)}
        case "entry" if market:
            yield _(
                "%(cost)s, puis %(overheads)s par tour. Premières ventes au tour %(number)s."
            ) % {
                "cost": euros(market.entry_cost),
                "overheads": euros(setup.flow(market.overheads)),
                "number": outlook.round_number + market.entry_rounds,
            }
        case "hedge" if market and market.currency:
            rate = rate_of(market, company.exchange)
            yield _("Aujourd’hui, %(rate)s. À terme, %(forward)s.") % {
                "rate": rate_words(market, rate),
                "forward": rate_words(market, rate * (1 - market.currency.hedge_fee)),
            }
        case "distribution":
            usual = euros(setup.flow(economy.channels[control.part].scale))
            yield _("Budget habituel : %(amount)s.") % {"amount": usual}
        case "margin":
            usual = percent(economy.channels[control.part].margin / 100, 0)
            yield _("Marge habituelle : %(rate)s.") % {"rate": usual}
        case "performance" | "convenience":
            axis = int(control.key == "convenience")
            if model := company.models.get(product):
                yield _("Actuelle : %(points)s") % {"points": model[axis]}
            else:
                yield _("Pas encore en vente.")
                points = economy.products[product].position[axis]
                yield _("Par défaut : %(points)s") % {"points": points}


def _making(outlook: Outlook, offer: Offer, control: Control) -> Iterator[str]:
    setup, company, economy = outlook.setup, outlook.company, outlook.setup.economy
    product, machine = control.product or "", economy.workshop.machine
    if not economy.plant:
        return
    match control.key:
        case "production":
            stock = number(company.stock[product].units)
            yield _("En stock : %(stock)s.") % {"stock": stock}
            yield one_by_one(
                _("%(name)s %(minutes)s min")
                % {"name": economy.workshops[key].name, "minutes": number(minutes, 1)}
                for key, minutes in minutes_of(setup, company, product).items()
            )
        case "subcontracting":
            cost = subcontracting_cost(setup, product, offer.effects, company)
            yield _("Coût unitaire : %(cost)s. %(maximum)s au plus.") % {
                "cost": euros(cost, 2),
                "maximum": number(control.maximum),
            }
        case "machines":
            yield _("%(cost)s l’une, pour %(hours)s heures de plus par tour.") % {
                "cost": euros(machine.cost),
                "hours": number(setup.flow(economy.workshops[control.part].machine_hours)),
            }
        case "automation":
            steps = company.shops[control.part].automation
            yield _(
                "%(cost)s le palier, puis %(upkeep)s par tour. L’heure passe de %(now)s à %(then)s."
            ) % {
                "cost": euros(setup.plant.automation_cost),
                "upkeep": euros(setup.flow(setup.plant.automation_upkeep)),
                "now": euros(hourly_cost(setup, control.part, steps), 2),
                "then": euros(hourly_cost(setup, control.part, steps + 1), 2),
            }
        case "lease":
            yield _("Pour une machine : %(rent)s par mois pendant %(months)s mois.") % {
                "rent": euros(monthly_rent(setup, machine.cost)),
                "months": machine.life_months,
            }
        case "materials_cover":
            yield _(
                "Pas d’achat d’urgence à partir de %(days)s jours. Le stock coûte %(rate)s de sa "
                "valeur par an."
            ) % {"days": setup.plant.safe_days, "rate": percent(setup.plant.holding_rate, 0)}


def _shared(outlook: Outlook, offer: Offer) -> dict[str, list[str]]:
    setup, company, economy = outlook.setup, outlook.company, outlook.setup.economy
    prices = [
        labelled(market.name, rate_words(market, rate_of(market, company.exchange)) + ".")
        for key in offer.outlets
        if (market := economy.markets[key]).currency
    ]
    prices.append(_net_of())
    if rate := economy.economies.scale:
        text = _(
            "Au-delà de %(units)s ventes, chaque doublement réduit vos achats de %(rate)s "
            "au tour suivant."
        )
        prices.append(text % {"units": number(setup.base_volume), "rate": percent(rate, 0)})
    shared = {"price": prices}
    if len(offer.outlets) > 1:
        shared["expected_sales"] = [_("Sous chaque case, la demande du tour passé.")]
    if economy.plant:
        hours = available_hours(setup, company, uptime(offer.strengths, offer.effects))
        rooms = [
            _("%(name)s : %(hours)s heures.") % {"name": each.name, "hours": number(hours[key])}
            for key, each in economy.workshops.items()
        ]
        staff = number(offer.supply.labour_capacity)
        shared["production"] = [*rooms, _("Personnel : %(units)s unités.") % {"units": staff}]
    if economy.positioning:
        shared["performance"] = [_project_terms(setup)]
    return shared


def _net_of() -> str:
    return _("La marge déduit aussi la part des distributeurs et le transport.")


def _project_terms(setup: Setup) -> str:
    positioning = setup.positioning
    return _(
        "Un projet coûte %(project)s, plus %(point)s par point de distance, ou %(launch)s pour un "
        "lancement. Il dure un tour, ou deux pour un lancement et au-delà de %(quick)s points."
    ) % {
        "project": euros(positioning.project_cost),
        "point": euros(positioning.point_cost),
        "launch": euros(positioning.launch_cost),
        "quick": number(positioning.quick_distance),
    }
