"""What a company may commit in a round: no more than it or its bank can fund.

Pay, rent, upkeep and the goods that it can hope to sell at a margin are always funded, so that a
company in trouble can trade its way out. All other spending counts against its means.
"""

from typing import NamedTuple

from arena.engine.accounting import accounts
from arena.engine.accounting.money import Cents, whole
from arena.engine.accounting.statements import FRNG, Accounts
from arena.engine.dilemmas.terms import cost_of_fee
from arena.engine.finance.covenants import called_in
from arena.engine.finance.funding import borrowing_room, dividend_room
from arena.engine.finance.treasury import overdraft_limit
from arena.engine.inputs.dilemmas import ACCEPT
from arena.engine.inputs.plan import Plan
from arena.engine.inputs.setup import Setup
from arena.engine.market.customers import trend
from arena.engine.market.events import Effects
from arena.engine.market.outlets import open_markets
from arena.engine.market.positioning import fit, ideal
from arena.engine.operations.development import quotes
from arena.engine.operations.feasibility import feasible
from arena.engine.operations.strengths import maintenance_need
from arena.engine.operations.supply import subcontracting_cost, unit_costs
from arena.engine.state import Company

BUDGETS = ("marketing", "quality", "rse", "training", "research")
# The bank takes these back whole, in this order, before it cuts the rest in proportion.
FIRST_CUT = ("dividend", "machines", "automation", "entry", "performance", "convenience", "hiring")
LEASE_DEPOSIT = 0.2  # The part of leased equipment's price that has to be funded.
ADVANCE = 0.1  # Of last round's revenue.
GOODS_FUNDED = 2  # In rounds of demand, stock included.
EURO = 100


class Commitment(NamedTuple):
    """The part of a lever that has to be funded."""

    amount: Cents
    value: int  # The lever's.
    free: int = 0  # Up to this value, the lever needs no funding.
    step: int = 1
    least: int = 0  # A supplier's minimum order: under it, nothing is ordered.
    twin: str = ""  # Another control, which is cut to zero with it.


class Funding(NamedTuple):
    commitments: dict[str, Commitment]  # By the name of their control.
    available: Cents

    @property
    def needed(self) -> Cents:
        return sum([each.amount for each in self.commitments.values()])

    @property
    def excess(self) -> Cents:
        return max(0, self.needed - self.available)

    def cuts(self) -> dict[str, int]:
        """The levers that the bank lowers, with their new values. Empty for a funded plan."""
        excess = self.excess
        cuts: dict[str, int] = {}
        if not excess:
            return cuts
        others = dict(self.commitments)
        for name in [name for key in FIRST_CUT for name in others if name.split(".")[0] == key]:
            if excess > 0:
                each = others.pop(name)
                cuts[name] = _lowered(each, max(0, each.amount - excess), each.amount)
                excess -= each.amount - each.amount * cuts[name] // each.value
                cuts |= {each.twin: 0} if each.twin else {}
        if excess > 0:
            total = sum([each.amount for each in others.values()])
            cuts |= {name: _lowered(each, total - excess, total) for name, each in others.items()}
        return cuts


def funding_of(
    setup: Setup, company: Company, plan: Plan, effects: Effects, round_number: int
) -> Funding:
    """It reads only what the company knows, so the decision page gives the same answer."""
    setup, plan = setup.known, feasible(setup, company, plan)
    economy, need = setup.economy, maintenance_need(setup, company)
    dividend = min(plan.dividend, dividend_room(setup, company.balances)) if plan.dividend else 0
    commitments = {
        key: Commitment(amount - free, amount, free, EURO)
        for key, amount, free in (
            *[(key, getattr(plan, key), 0) for key in BUDGETS],
            ("maintenance", plan.maintenance, need),
            ("dividend", dividend, 0),
        )
        if amount > free
    }
    for key, count, cost in (
        ("machines", plan.machines, economy.workshop.machine.cost),
        ("hiring", plan.hiring, economy.staff.hiring_cost),
    ):
        if count and cost:
            commitments[key] = Commitment(count * cost, count)
    if plan.split:
        commitments |= _by_part(setup, company, plan)
    asked = setup.by_product(company.demand)
    for product, planned in plan.products.items():
        if planned.subcontracting or (planned.production and economy.holds_stock):
            commitments |= _goods(
                setup, company, plan, product, asked[product], effects, round_number
            )
    chosen = {name: each for name, each in commitments.items() if name in setup.open_names}
    return Funding(chosen, _available(setup, company, plan, dividend))


def _by_part(setup: Setup, company: Company, plan: Plan) -> dict[str, Commitment]:
    """Those of each market, channel, workshop and project."""
    economy, part = setup.economy, LEASE_DEPOSIT if plan.lease else 1
    commitments = {
        f"{key}.{subject}": Commitment(amount, amount, 0, EURO)
        for key in ("marketing", "distribution")
        for subject, amount in plan.split.get(key, {}).items()
        if amount
    }
    for key in plan.split["entry"]:
        if cost := economy.markets[key].entry_cost:
            commitments[f"entry.{key}"] = Commitment(cost, 1)
    for key in economy.workshops:
        prices = {
            "machines": economy.workshop.machine.cost,
            "automation": setup.plant.automation_cost,
        }
        for lever, price in prices.items():
            if count := plan.part(lever, key):
                commitments[f"{lever}.{key}"] = Commitment(whole(count * price * part), count)
    for key, (_, cost) in quotes(setup, company, plan).items():
        planned = plan.products[key]
        names, value = [f"performance.{key}", f"convenience.{key}"], planned.performance
        if not value:
            names, value = names[::-1], planned.convenience
        if cost:
            commitments[names[0]] = Commitment(cost, value, step=value, twin=names[1])
    return commitments


def _available(setup: Setup, company: Company, plan: Plan, dividend: Cents) -> Cents:
    economy, balances = setup.economy, company.balances
    raised = plan.equity - whole(plan.equity * economy.finance.equity_fee)
    if plan.borrowing:
        capital = balances.get(accounts.CAPITAL, 0) - raised + dividend
        raised += min(plan.borrowing, borrowing_room(setup, balances | {accounts.CAPITAL: capital}))
    raised += (company.signed_loan.balance if company.signed_loan else 0) - called_in(company.loans)
    own = FRNG.amount(Accounts({}, balances)) + balances.get(accounts.RESCUE_CREDIT, 0)
    means = own + raised + overdraft_limit(setup, company) + ADVANCE * company.revenue
    usual = sum([int(setup.suggested.get(key, 0)) for key in BUDGETS])
    usual += len(economy.channels) * int(setup.suggested.get("distribution", 0))
    fee = 0
    if (deal := plan.deal) and deal.is_struck:
        kind = economy.dilemmas[deal.key].kind
        fee = cost_of_fee(setup, deal) if kind == "fee" else 0
        if kind in ("stake", "royalty") and deal.answer == ACCEPT:  # A counter may come to nothing.
            means += deal.price
    # A fee is owed whole, so it is the other spending that has to make room for it.
    return max(0, max(int(means / EURO) * EURO, usual) - fee)


def _goods(
    setup: Setup,
    company: Company,
    plan: Plan,
    product: str,
    demand: float,
    effects: Effects,
    round_number: int,
) -> dict[str, Commitment]:
    """Goods beyond what the bank expects to be sold, and the loss on any sold under their cost."""
    economy, planned = setup.economy, plan.products[product]
    least = setup.flow(economy.suppliers[plan.supplier].minimum_order)
    goods = max(planned.production, least) + planned.subcontracting + company.stock[product].units
    if goods > GOODS_FUNDED * demand:  # Last round's.
        demand = max(demand, _equal_share(setup, company, product, effects, round_number))
    price = planned.price
    if plan.split:  # The least that a sale may bring in.
        margin = max(plan.split.get("margin", {}).values(), default=0)
        prices = [
            each for key, each in plan.prices.items() if setup.listings[key].product == product
        ]
        price = min(prices) * (100 - margin) // 100
    room = max(0, whole(GOODS_FUNDED * demand) - company.stock[product].units)
    sources = []
    if planned.production and economy.holds_stock:
        made = min(max(planned.production, least), setup.flow(company.capacity))
        cost = sum(unit_costs(setup, company, plan.supplier, product, effects))
        sources.append(("production", made, cost, least))
    if planned.subcontracting:
        cost = subcontracting_cost(setup, product, effects, company)
        sources.append(("subcontracting", planned.subcontracting, cost, 0))
    commitments = {}
    for key, units, cost, least in sources:
        covered, loss = min(units, room), max(0, cost - price)
        room -= covered
        if amount := whole((units - covered) * cost + covered * loss):
            free = 0 if loss else covered
            commitments[setup.name_of(key, product)] = Commitment(amount, units, free, 1, least)
    return commitments


def _equal_share(
    setup: Setup, company: Company, product: str, effects: Effects, round_number: int
) -> float:
    """Of the segments that could buy the product, in the markets where the company sells."""
    economy, markets = setup.economy, open_markets(setup, company)
    model, potential = company.models.get(product), []
    for key, segment in economy.segments.items():
        if segment.market in markets and segment.product == product:
            potential.append(trend(setup, key, round_number, effects))
        elif segment.market in markets and model and not segment.product:
            suits = fit(setup, segment, ideal(setup, segment, round_number), model)
            potential.append(suits and suits * trend(setup, key, round_number, effects))
    return sum(potential) / economy.market.reference_companies


def _lowered(commitment: Commitment, kept: int, out_of: int) -> int:
    _, value, free, step, least, _ = commitment
    lowered = free + (value - free) * kept // out_of // step * step
    return lowered if lowered >= least else 0
