"""How a bot answers an offer: it weighs the terms against the sequel, as a team may."""

from arena.engine.accounting.calendar import YEAR
from arena.engine.accounting.statements import NET_INCOME, TOTAL_EQUITY
from arena.engine.bots.pricing import variable_cost
from arena.engine.company_round import Offer, Result
from arena.engine.dilemmas.terms import BASIS_POINTS, cost_of_fee, terms_of
from arena.engine.finance.funding import dividend_room
from arena.engine.indicators.facts import accounts_of
from arena.engine.inputs.dilemmas import ACCEPT, ANSWER, ASKED, REFUSE
from arena.engine.inputs.levers import Decision
from arena.engine.market.events import Effects
from arena.engine.market.outlets import mean_terms
from arena.engine.planning.estimate import Demand
from arena.engine.planning.forecast import Outlook, forecast, ordinary_demand
from arena.engine.state import Deal

FUNDING_KINDS = ("prompt_payment", "stake")
PULL = 1.1  # Demand moves as attraction to this power, once rivals have taken their part.
SOLD_OUT = 0.7  # Short of capacity, margin follows it to this power: dearer prices do the rest.


def answer_to(
    outlook: Outlook, offer: Offer, curve: Demand, decision: Decision, *, may_counter: bool
) -> str:
    """The answer with the best expected gain over refusing. The odds of a counter are public."""
    setup = outlook.setup
    key = setup.dilemma_keys[outlook.round_number]
    dilemma, reckoning = setup.economy.dilemmas[key], _Reckoning(outlook, offer, curve, decision)
    sequel = dilemma.sequel
    later = sequel.probability * sum(
        reckoning.margin(number, sequel.modifiers) - reckoning.margin(number, {})
        for number in dilemma.sequel_rounds
    )
    if dilemma.kind == "fee" and outlook.funding({**decision, ANSWER: ACCEPT}).excess:
        return REFUSE
    gains = {REFUSE: 0.0}
    for answer in ASKED if may_counter else [ACCEPT]:
        now = reckoning.gain(terms_of(setup, outlook.company, key, answer))
        gains[answer] = (1 - ASKED[answer]) * (now + (later if sequel.after == "deal" else -later))
    return max(gains, key=gains.__getitem__)


class _Reckoning:
    def __init__(self, outlook: Outlook, offer: Offer, curve: Demand, decision: Decision) -> None:
        self.outlook, self.offer, self.decision = outlook, offer, decision
        self.economy = outlook.setup.economy
        self.demand = dict.fromkeys(offer.plan.products, 0.0)
        self.kept = {}  # By listing: what a sale brings in.
        for key, price in offer.plan.prices.items():
            product, market, _ = outlook.setup.listings[key]
            self.demand[product] += curve.units(key, price)
            part, transport = mean_terms(offer.outlets[market]) if market else (1, 0)
            self.kept[key] = price * (part - self.economy.products[product].commission) - transport
        self.costs = {key: variable_cost(outlook, offer, key) for key in self.demand}
        ordinary = sum(ordinary_demand(outlook, offer).values())
        self.correction = sum(self.demand.values()) / ordinary if ordinary else 1
        self._forecasts: dict[str, Result] = {}

    def margin(self, round_number: int, modifiers: Effects) -> float:
        """Roughly, a later round's margin less its overheads, at today's prices."""
        economy, supply = self.economy, self.offer.supply
        later = self.outlook._replace(round_number=round_number)
        units = margin = 0.0
        for key, ordinary in ordinary_demand(later, self.offer).items():
            segment, name, listing, _ = later.setup.lines[key]
            product = economy.products[name]
            pull = modifiers.get("attraction", 1) * modifiers.get(f"attraction.{segment}", 1)
            cost = (
                self.costs[name]
                + product.materials * (modifiers.get("materials_cost", 1) - 1)
                + product.supplies * (modifiers.get("supplies_cost", 1) - 1)
            )
            asked = ordinary * self.correction * pull**PULL
            units, margin = units + asked, margin + asked * (self.kept[listing] - cost)
        capacity = min(
            supply.machine_capacity * modifiers.get("machine_capacity", 1),
            supply.labour_capacity * modifiers.get("labour_capacity", 1),
        )
        if units > capacity:
            margin *= (capacity / units) ** SOLD_OUT
        overheads = economy.workshop.overheads * modifiers.get("overheads", 1)
        return margin - self.outlook.setup.flow(overheads)

    def gain(self, deal: Deal) -> float:
        """What the deal earns in its own round."""
        match self.economy.dilemmas[deal.key].kind:
            case "fee":
                return -cost_of_fee(self.outlook.setup, deal)
            case "royalty":
                return deal.price
            case "lot":
                return deal.units * deal.price - self._worth_of_lot(deal)
            case "prompt_payment":
                advanced = dict(self._forecast(ACCEPT).notices).get("paid_promptly", 0)
                return self._interest_saved(advanced) - advanced * deal.price / BASIS_POINTS
            case "stake":
                return self._interest_saved(deal.price) + self._worth_of_stake(deal)

    def _worth_of_lot(self, deal: Deal) -> float:
        """Units that customers would take are worth their price; idle ones cost their storage."""
        product, supply = deal.product, self.offer.supply
        stock, demand = self.outlook.company.stock[product].units, self.demand[product]
        spare = stock + supply.capacity * (1 - supply.scrap_rate) - sum(self.demand.values())
        missed, idle = min(deal.units, max(0, -spare)), min(deal.units, max(0, stock - demand))
        storage = self.outlook.setup.flow(self.economy.products[product].storage_cost)
        cost = self.costs[product]
        return (
            deal.units * cost
            + missed * SOLD_OUT * (self.offer.plan.products[product].price - cost)
            - idle * storage * (1 + idle / max(1, demand))
        )

    def _worth_of_stake(self, deal: Deal) -> float:
        """To the founders, when the story ends: their part of the price, less what they gave up."""
        outlook, dilemma = self.outlook, self.economy.dilemmas[deal.key]
        now, facts = outlook.round_number, accounts_of(self._forecast(REFUSE))
        income, usual = NET_INCOME.amount(facts), self.margin(now, {})
        equity = TOTAL_EQUITY.amount(facts) + sum(
            income + (1 - self.economy.tax.rate) * (self.margin(number, {}) - usual)
            for number in range(now + 1, len(self.economy.story) + 1)
        )
        dividend = dilemma.sequel.dividend * dividend_room(outlook.setup, facts.balances)
        return (1 - dilemma.share) * (deal.price - dividend) - dilemma.share * equity

    def _interest_saved(self, brought: float) -> float:
        setup, finance = self.outlook.setup, self.economy.finance
        cash = self._forecast(REFUSE).trace.cash
        overdrawn = min(brought, max(0, -cash.before_rescue))
        if "factoring" in setup.open_names:
            return overdrawn * finance.factoring_fee
        forced = min(brought, cash.past_limit) * finance.forced_factoring_fee
        return forced + overdrawn * finance.overdraft_rate * setup.days / YEAR / 2

    def _forecast(self, answer: str) -> Result:
        if answer not in self._forecasts:
            self._forecasts[answer] = forecast(self.outlook, {**self.decision, ANSWER: answer})
        return self._forecasts[answer]
