"""A bot's lasting moves: its range, its markets, and the workshops and people that they need."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from math import ceil
from typing import NamedTuple

from arena.engine.accounting.money import whole
from arena.engine.bots.portfolio.pricing import LABOUR, Ladder, usage
from arena.engine.bots.pricing import variable_cost
from arena.engine.company_round import Offer
from arena.engine.finance.treasury import in_recovery
from arena.engine.inputs.levers import Value
from arena.engine.inputs.parameters import Temperament
from arena.engine.market.outlets import mean_terms, outlets_of
from arena.engine.market.positioning import fit, ideal
from arena.engine.operations.development import new_model
from arena.engine.operations.feasibility import on_sale
from arena.engine.operations.workshops import hourly_cost
from arena.engine.planning.forecast import Outlook
from arena.engine.planning.prospects import Prospects
from arena.engine.planning.renewal import habitual_renewals, made_for, renewal, rounds_ahead

USUAL_FIT = 0.8  # Over a version's life.
PULL = 1.1  # Demand moves as fit to this power, once rivals have taken their part.
LEAD = -0.5  # Each point costs materials, so it aims a little behind its customers.
# What a new stream of sales keeps of its margin, once its people, hours and upkeep are paid.
KEPT, KEPT_IF_FIXED = 0.55, 0.4
HEADROOM = 1.06  # For scrap, and for growth.
VERSION_LIFE = 1.3  # The rounds for which a new version stays ahead of one made a round later.
MOST_MACHINES = 3  # For one workshop in one round.
FIRST_MOVE = 2  # The round by which it has seen its market.


class Stream(NamedTuple):
    """The sales that a product would add in a market, each round."""

    product: str
    market: str
    units: float
    margin: float


class Growth:
    def __init__(
        self, outlook: Outlook, offer: Offer, prospects: Prospects, temperament: Temperament
    ) -> None:
        self._outlook, self._offer, self._prospects = outlook, offer, prospects
        self._setup, self._company = outlook.setup, outlook.company
        self._temperament, self._left = temperament, rounds_ahead(outlook)
        launched = [key for key, each in self._setup.economy.products.items() if each.is_launched]
        self._wanted = temperament.products or launched
        self._markets = [self._setup.home, *self._company.markets]
        self._may_invest = not in_recovery(self._company.balances)

    def range_levers(self, ladders: list[Ladder], is_informed: bool) -> dict[str, Value]:
        """A new version where it pays. A product that no longer earns its upkeep is withdrawn."""
        outlook, setup, models = self._outlook, self._setup, self._company.models
        if not setup.has_development:
            return {}
        if not is_informed:
            return habitual_renewals(outlook, [key for key in models if key in self._wanted])
        levers: dict[str, Value] = {}
        for key in models:
            margin = sum([each.margin() for each in ladders if each.product == key])
            found = renewal(outlook, key, self._markets, LEAD) if key in self._wanted else None
            if found and self._left:
                gain = margin * ((found.new_fit / max(0.05, found.kept_fit)) ** PULL - 1)
                if gain * min(VERSION_LIFE, self._left) * KEPT > found.cost:
                    levers |= found.levers
                    continue
            if margin < setup.flow(setup.positioning.upkeep) and len(models) > 1:
                levers[setup.name_of("withdraw", key)] = 1
        return levers

    def next_move(self, is_informed: bool) -> dict[str, Value]:
        """One launch or one market a round: the one that promises most over what it costs."""
        moves = list(self._moves()) if self._may_invest else []
        if not is_informed and self._outlook.round_number < FIRST_MOVE:
            moves = [each for each in moves if self._temperament.daring > 1]
        gain, levers = max(moves, key=lambda each: each[0], default=(0, {}))
        return levers if gain > 0 else {}

    def plant_levers(
        self, load: Mapping[str, float], decision: Mapping[str, Value]
    ) -> dict[str, Value]:
        """For the coming round's `load`, and for the sales that start in the next one."""
        setup, company, economy = self._setup, self._company, self._setup.economy
        if "hiring" not in setup.open_names:
            return {}
        needs = {key: HEADROOM * units for key, units in load.items()}
        for stream in self._arriving(decision):
            for key, use in usage(self._outlook, stream.product).items():
                needs[key] = needs.get(key, 0) + use * stream.units
        levers: dict[str, Value] = {}
        served, may_buy = 1.0, self._may_invest and self._left > 0
        for key, shop in company.shops.items():
            need, name = needs.get(key, 0) / setup.scale, f"machines.{key}"
            size = economy.workshops[key].machine_hours
            wanted = whole((need - shop.hours) / size) if self._temperament.expands else 0
            machines = int(decision.get(name, max(0, min(MOST_MACHINES, wanted)) if may_buy else 0))
            hours = min(need, shop.hours + machines * size)
            levers[name], served = machines, min(served, hours / need if need else 1)
            levers[f"automation.{key}"] = int(may_buy and self._automation_pays(key, hours))
        output = self._offer.supply.labour_capacity / max(1, company.headcount)
        missing = ceil(needs[LABOUR] * served / (output or economy.staff.output * setup.scale))
        missing -= company.headcount
        hiring = max(0, missing) if self._left else 0
        return levers | {"hiring": hiring, "dismissals": int(missing < -2 and self._left > 1)}

    def _automation_pays(self, key: str, hours: float) -> bool:
        """Over a quarter, against its depreciation, its interest and its upkeep."""
        setup, plant, steps = self._setup, self._setup.plant, self._company.shops[key].automation
        saving = hours * (hourly_cost(setup, key, steps) - hourly_cost(setup, key, steps + 1))
        rate = 3 / setup.economy.workshop.machine.life_months + setup.economy.finance.loan_rate / 4
        return (
            self._temperament.automates
            and saving > plant.automation_upkeep + rate * plant.automation_cost
        )

    def _moves(self) -> Iterator[tuple[float, dict[str, Value]]]:
        setup, company, economy = self._setup, self._company, self._setup.economy
        kept = self._temperament.daring * (KEPT if "hiring" in setup.open_names else KEPT_IF_FIXED)
        products = {*on_sale(setup, company), *company.projects}
        for key in self._temperament.markets:
            market, name = economy.markets[key], f"entry.{key}"
            if name in setup.open_names and key not in company.markets:
                margin = sum([each.margin for each in self._streams(products, [key])])
                running = setup.flow(market.overheads) + int(setup.suggested.get("marketing", 0))
                rounds = max(0, self._left + 1 - market.entry_rounds)
                yield (kept * margin - running) * rounds - market.entry_cost, {name: 1}
        for key in self._wanted if setup.has_development else ():
            if key not in products and (found := renewal(self._outlook, key, self._markets, LEAD)):
                margin = sum([each.margin for each in self._streams([key], self._markets)])
                running = setup.flow(setup.positioning.upkeep)
                yield (kept * margin - running) * max(0, self._left - 1) - found.cost, found.levers

    def _arriving(self, decision: Mapping[str, Value]) -> Iterator[Stream]:
        company, markets = self._company, self._setup.economy.markets
        waits = {key: markets[key].entry_rounds for key in markets if decision.get(f"entry.{key}")}
        opening = [key for key, wait in (waits | company.markets).items() if wait == 1]
        selling = on_sale(self._setup, company)
        new = [
            x for x, each in company.projects.items() if each.rounds_left == 1 and x not in selling
        ]
        yield from self._streams([*selling, *new], opening)
        yield from self._streams(new, self._offer.outlets)

    def _streams(self, products: Collection[str], markets: Collection[str]) -> Iterator[Stream]:
        outlook, setup, company = self._outlook, self._setup, self._company
        if not products or not markets:
            return
        outlets = outlets_of(setup, company, self._offer.plan, {}, list(markets))
        for key, prospect in self._prospects.segments.items():
            segment, number = prospect.segment, outlook.round_number + 2
            if (
                segment.market not in markets
                or (product := made_for(setup, segment)) not in products
            ):
                continue
            suits, maker = USUAL_FIT, outlook
            if model := company.models.get(product):  # Made for its home customers.
                ideal_now = ideal(setup, segment, outlook.round_number)
                suits = max(USUAL_FIT**2, fit(setup, segment, ideal_now, model))
            elif setup.economy.positioning:
                x, y = map(round, ideal(setup, segment, number))
                models = {product: new_model(setup, product, (x, y), number)}
                maker = outlook._replace(company=replace(company, models=models))
            kept, transport = mean_terms(outlets[segment.market])
            margin = (
                segment.reference * kept - transport - variable_cost(maker, self._offer, product)
            )
            units = self._prospects.gain(key, suits) * (1 + segment.growth) ** (2 * setup.scale)
            yield Stream(product, segment.market, units, units * margin)
