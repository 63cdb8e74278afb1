"""A `Witness` for a company with several products, and for the plan that a situation envisages."""

from functools import cached_property
from math import log2
from types import SimpleNamespace

from arena.engine.planning.forecast import forecast
from arena.engine.planning.suggestion import plan_volumes, suggested_plan
from pedagogy.tests.witness import STABLE, Books, Witness


class TradeWitness(Witness):
    @cached_property
    def outlook(self):
        turn = self.turn
        return self.game.rules.outlook(turn.played.position.world, self.company, turn.number)

    @cached_property
    def envisaged(self):
        """The team's standing decision, at the suggested price where its own was wild."""
        if self.turn.number == 1:
            return suggested_plan(self.outlook)
        rules, turn = self.game.rules, self.turn
        decision = dict(rules.standing_decision(turn.played.position, turn.key, self.last.decision))
        for key, listing in rules.setup.listings.items():
            name = rules.setup.name_of("price", key)
            if name in decision and not 0.75 <= decision[name] / listing.usual_price <= 1.5:
                decision[name] = listing.usual_price
        return decision | plan_volumes(self.outlook, decision)

    @cached_property
    def plan(self):
        """The journal that the decision page would forecast for that decision."""
        result = forecast(self.outlook, self.envisaged)
        books = Books(result.entries, self.company["balances"])
        books.demand, books.sold = result.trace.sales.demand, result.trace.sales.sold
        books.capacity = result.trace.supply.capacity
        return books

    def price(self, product):
        return self.envisaged[self.game.rules.setup.name_of("price", product)]

    def cost(self, product):
        """From the tariff, the supplier, research and the news."""
        tariff, effects = self.economy.products[product], self.outlook.effects
        supplier = self.economy.suppliers[self.envisaged.get("supplier", "usual")]
        saving = self.economy.research.materials_saving * self.company["strengths"]["know_how"]
        purchases = self.tariff(product) * supplier.cost * (1 - saving)
        purchases *= effects.get("materials_cost", 1)
        supplies = int(tariff.supplies * self._learnt + 0.5)
        return round(purchases + supplies * effects.get("supplies_cost", 1))

    def tariff(self, product):
        """The list price, less what the team's past sales have earned."""
        sold = self.last.sold if self.past else 0
        discounted = (1 - self.economy.economies.scale) ** log2(max(1, sold / self._base_volume))
        return int(self.economy.products[product].materials * discounted * self._learnt + 0.5)

    @property
    def _learnt(self):
        rounds = sum(close.sold for close in self.past) / self._base_volume
        return (1 - self.economy.economies.experience) ** log2(1 + rounds / 4)

    @property
    def _base_volume(self):
        return self.game.rules.setup.flow(
            self.economy.workshop.capacity * self.economy.economies.from_load
        )

    def margin(self, product):
        fee = self.economy.products[product].commission
        return self.price(product) * (1 - fee) - self.cost(product)

    def term(self, segment):
        delay = self.outlook.effects.get("payment_days", 1)
        return int(self.economy.segments[segment].payment_days * delay + 0.5)

    def stock(self, product):
        return self.company["stock"][product][0]

    @property
    def cash(self):
        return self.now("5")

    @property
    def frng(self):
        return -self.now(STABLE)

    @property
    def bfr(self):
        return self.now(("3", "4"))

    @property
    def earned(self):
        return sum(close.income for close in self.past)

    @property
    def billed(self):
        return sum(close.revenue for close in self.past)

    @property
    def expected(self):
        decision = self.last.decision
        return sum(decision[name] for name in decision if name.startswith("expected_sales"))

    @cached_property
    def person(self):
        """One employee's quarter, from the first pay slips."""
        staff, first = self.economy.staff, self.closes[0]
        cost = first.moved(("6411", "645")) / staff.headcount * 100 / first.decision.get("pay", 100)
        return SimpleNamespace(
            cost=cost,
            days=staff.output,
            first_days=staff.output * (1 - staff.onboarding),
            hiring=staff.hiring_cost,
        )
