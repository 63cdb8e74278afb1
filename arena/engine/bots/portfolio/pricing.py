"""A price for each listing: the one that earns most, raised where a bottleneck calls for it."""

from collections.abc import Mapping
from math import inf, log, log1p, sqrt

from arena.engine.accounting.money import Cents, whole
from arena.engine.bots.budgets import CUSTOMER_WORTH, RSE_EFFORT, towards
from arena.engine.bots.pricing import PATIENCE, shelf_price, variable_cost
from arena.engine.company_round import Offer
from arena.engine.inputs.levers import Value
from arena.engine.market.outlets import BUDGET_REACH, mean_terms
from arena.engine.operations.supply import uptime
from arena.engine.operations.workshops import HOUR, available_hours, minutes_of
from arena.engine.planning.forecast import Outlook
from arena.engine.planning.prospects import Prospects

STEP, MOST_STEPS = 1.03, 6
LABOUR = ""  # Beside the workshops, among what can run short.
PAYBACK_QUARTERS = 20
LOYAL_GAIN = 0.15  # Of the margin, for each point of a segment's loyalty.


class Ladder:
    """One listing's demand at prices a step apart."""

    def __init__(
        self, outlook: Outlook, offer: Offer, prospects: Prospects, key: str, cost: float
    ) -> None:
        self.key, self._prospects, self._first = key, prospects, offer.plan.prices[key]
        self.product, self.market, self.usual = outlook.setup.listings[key]
        self.kept, transport = mean_terms(offer.outlets[self.market])
        self.cost, self.step, self.highest = cost + transport, 0, 0
        self.lasting = 0  # The steps up to the price at which it pays for its people and machines.
        self.uses = usage(outlook, self.product)
        self._units: dict[int, float] = {}

    def price(self, up: int = 0) -> Cents:
        return whole(self._first * STEP ** (self.step + up))

    def units(self, up: int = 0) -> float:
        if (step := self.step + up) not in self._units:
            self._units[step] = self._prospects.units(self.key, self.price(up))
        return self._units[step]

    def margin(self, up: int = 0, extra_cost: float = 0) -> float:
        return (self.price(up) * self.kept - self.cost - extra_cost) * self.units(up)

    def cost_of_rise(self) -> float:
        """The margin that the next step gives up, for each customer that it turns away."""
        freed = self.units() - self.units(1)
        return (self.margin() - self.margin(1)) / freed if freed > 0 else inf

    def climb(self, lean: float, saving: float, growth_cost: float) -> None:
        """One more sale takes `saving` off later costs, and needs `growth_cost` of new capacity."""
        custom = self._prospects.custom(self.key, self.price())
        loyalty = max(custom, key=lambda each: each[1])[0].loyalty if custom else 0
        later = saving + LOYAL_GAIN * loyalty * max(0, self.price() * self.kept - self.cost)
        extra = lean * self.usual * self.kept - PATIENCE * later
        self.step += self._best_move(extra, MOST_STEPS)
        if not self.units() and self.price() > self.usual:
            self.step = -MOST_STEPS
        self.lasting = self._best_move(extra + growth_cost, 2 * MOST_STEPS)

    def _best_move(self, extra_cost: float, most: int) -> int:
        move, way = 0, 1 if self.margin(1, extra_cost) > self.margin(0, extra_cost) else -1
        while abs(move) < most and self.margin(move + way, extra_cost) > self.margin(
            move, extra_cost
        ):
            move += way
        return move


def usage(outlook: Outlook, product: str) -> dict[str, float]:
    """What one unit takes of each workshop's hours, and of the staff's output."""
    minutes = minutes_of(outlook.setup, outlook.company, product)
    return {key: each / HOUR for key, each in minutes.items()} | {LABOUR: 1}


def ladders_of(outlook: Outlook, offer: Offer, prospects: Prospects) -> list[Ladder]:
    listings = outlook.setup.listings
    products = {listings[key].product for key in offer.plan.prices}
    costs = {key: variable_cost(outlook, offer, key) for key in products}
    return [
        Ladder(outlook, offer, prospects, key, costs[listings[key].product])
        for key in offer.plan.prices
    ]


def volume_saving(outlook: Outlook, ladder: Ladder) -> float:
    rates = outlook.setup.economy.economies
    materials = outlook.setup.economy.products[ladder.product].materials
    return materials * (rates.scale + rates.experience / 2) / log(2)


def growth_cost(outlook: Outlook, ladder: Ladder) -> float:
    setup, economy = outlook.setup, outlook.setup.economy
    staff, machine = economy.staff, economy.workshop.machine
    a_quarter = machine.cost / PAYBACK_QUARTERS
    a_quarter += economy.workshop.maintenance_need * machine.capacity / economy.workshop.capacity
    cost = staff.wage * (1 + staff.social_rate) / staff.output
    for key, centre in setup.economy.workshops.items():
        cost += ladder.uses.get(key, 0) * a_quarter / centre.machine_hours
    return cost


def loads(ladders: list[Ladder], *, lasting: bool = False) -> dict[str, float]:
    load: dict[str, float] = {LABOUR: 0}
    for each in ladders:
        for key, use in each.uses.items():
            load[key] = load.get(key, 0) + use * each.units(lasting * each.lasting)
    return load


def ration(outlook: Outlook, offer: Offer, ladders: list[Ladder]) -> dict[str, float]:
    """While something is short, it raises the price that gives up the least margin for an hour
    freed. Returns what an hour is then worth, for each thing that was short."""
    setup, company, supply = outlook.setup, outlook.company, offer.supply
    hours = available_hours(setup, company, uptime(offer.strengths, offer.effects))
    limits = hours | {LABOUR: supply.labour_capacity if hours else supply.capacity}
    room = {key: limit * (1 - supply.scrap_rate) for key, limit in limits.items()}
    for product, planned in offer.plan.products.items():
        ready = company.stock[product].units + planned.subcontracting - offer.plan.lot(product)
        asked = sum([each.units() for each in ladders if each.product == product])
        for key, use in usage(outlook, product).items():
            room[key] += use * min(ready, asked)
    load, worth, lost = loads(ladders), {}, {each: each.cost_of_rise() for each in ladders}
    while load[key := max(load, key=lambda x: load[x] / max(1, room[x]))] > room[key]:
        costs = {
            each: lost[each] / each.uses[key]
            for each in ladders
            if each.step < each.highest and each.uses.get(key) and lost[each] < inf
        }
        if not costs:
            break
        raised = min(costs, key=costs.__getitem__)
        for name, use in raised.uses.items():
            load[name] -= use * (raised.units() - raised.units(1))
        raised.step, worth[key] = raised.step + 1, max(0, costs[raised])
        lost[raised] = raised.cost_of_rise()
    return worth


def price_levers(outlook: Outlook, ladders: list[Ladder]) -> dict[str, Value]:
    return {outlook.setup.name_of("price", each.key): shelf_price(each.price()) for each in ladders}


def reckoned_budgets(
    outlook: Outlook,
    offer: Offer,
    prospects: Prospects,
    ladders: list[Ladder],
    worth: Mapping[str, float],
) -> dict[str, Value]:
    """Up to where a euro more brings a euro back. A customer who takes scarce hours brings less."""
    setup, economy, plan = outlook.setup, outlook.setup.economy, offer.plan
    scale, intensity = economy.market.marketing_scale * setup.scale, economy.market.intensity
    from_reach, from_quality = dict.fromkeys(offer.outlets, 0.0), 0.0
    from_cover = dict.fromkeys(economy.channels, 0.0)
    for each in ladders:
        scarce = sum([use * worth.get(key, 0) for key, use in each.uses.items()])
        margin = max(0, each.price() * each.kept - each.cost - scarce) * CUSTOMER_WORTH
        reach, drawn = log1p(plan.part("marketing", each.market) / scale), 0.0
        for segment, units, share in prospects.custom(each.key, each.price()):
            moved = units * (1 - share) * intensity * margin
            from_reach[each.market] += moved * segment.marketing / (1 + segment.marketing * reach)
            from_quality, drawn = from_quality + moved * segment.quality, drawn + moved
        outlets = offer.outlets[each.market]
        for outlet in outlets:
            part = outlet.reach / (sum([other.reach for other in outlets]) or 1)
            richer = (outlet.kept - each.kept) * each.price() * each.units()
            from_cover[outlet.channel] += part * (drawn + richer)

    def on_effort(gain: float, scale: float) -> float:
        return sqrt(max(0, gain) * scale * setup.scale) - scale * setup.scale

    gain = economy.quality.gain / (1 + economy.quality.gain / 2)
    best = {
        f"marketing.{key}": (plan.part("marketing", key), x - scale)
        for key, x in from_reach.items()
    }
    best["quality"] = plan.quality, on_effort(from_quality * gain, economy.quality.scale)
    for key, channel in economy.channels.items():
        budget = on_effort(from_cover[key] * BUDGET_REACH, channel.scale)
        best[f"distribution.{key}"] = plan.part("distribution", key), budget
    return {"rse": plan.rse * RSE_EFFORT, **{key: towards(*each) for key, each in best.items()}}
