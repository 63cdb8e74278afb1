"""Each desk's private note. It tells what another desk needs in order to set its own levers."""

from collections.abc import Callable, Iterator
from math import ceil, floor, log10
from statistics import fmean
from typing import NamedTuple

from django.utils.translation import gettext as _

from arena.engine.company_round import Result
from arena.engine.draws import draw
from arena.engine.indicators.facts import facts_of
from arena.engine.inputs.parameters import Event
from arena.engine.market.events import known_events
from common.numbers import euros, number, percent
from pedagogy.roles.rehearsal import Rehearsal

WIDTH = 0.06  # Of a range, against the figure that it holds.
PRICE_RISE = 0.05
# Who hears of an event, by the first thing that it changes.
HEARD_BY = {
    "demand": "marketing",
    "attraction": "marketing",
    "materials_cost": "production",
    "supplies_cost": "production",
    "machine_capacity": "production",
    "good_output": "production",
    "labour_capacity": "people",
    "interest_rates": "finance",
    "payment_days": "finance",
    "exchange_rate": "finance",
}


class Line(NamedTuple):
    key: str
    text: str
    for_desk: str  # The one that needs it most.


class Briefing:
    """One company's notes for one round."""

    def __init__(self, rehearsal: Rehearsal, company: str, *, hides_forecast: bool = False) -> None:
        self._rehearsal, self._company, self._hides_forecast = rehearsal, company, hides_forecast
        self._setup, self._result = rehearsal.rules.setup, rehearsal.results[company]
        self._facts = facts_of(self._setup, self._result)

    def lines(self, desk: str) -> list[Line]:
        writers: dict[str, Callable[[], Iterator[Line]]] = {
            "marketing": self._order_book,
            "production": self._suppliers_news,
            "finance": self._cash_warning,
            "management": self._price_panel,
            "people": self._staff_feedback,
        }
        return list(writers[desk]())

    def warnings(self, desk: str) -> list[Event]:
        """What will strike unannounced. A mere loss is never foreseen: that is insurance's job."""
        setup, (world, companies) = self._setup, self._rehearsal.state
        now = self._rehearsal.number
        known = known_events(setup, world, now) + companies[self._company].events
        coming = [
            setup.economy.events[each.event]
            for each in self._result.trace.events
            if each.first_round == now and each not in known
        ]
        return [
            event
            for event in coming
            if event.modifiers
            if HEARD_BY.get(next(iter(event.modifiers)).partition(".")[0], "management") == desk
        ]

    def demand_ranges(self) -> dict[str, tuple[int, int]]:
        """By listing: a product in a market."""
        totals = self._setup.by_listing(self._result.trace.sales.demand)
        return {
            key: self._around(key, units, WIDTH * units) for key, units in totals.items() if units
        }

    def _order_book(self) -> Iterator[Line]:
        economy, ranges = self._setup.economy, self.demand_ranges()
        for key, (low, high) in ranges.items():
            text = _("%(product)s\u00a0: vos clients en demanderaient entre %(low)s et %(high)s.")
            product, market, __ = self._setup.listings[key]
            name = economy.products[product].name
            name = f"{name}, {economy.markets[market].name}" if market else name
            figures = {"product": name, "low": number(low), "high": number(high)}
            yield Line(f"demand.{key}", text % figures, "production")
        if not ranges:
            yield Line("demand", _("À ces prix, aucun client ne viendrait."), "production")

    def _suppliers_news(self) -> Iterator[Line]:
        results = self._rehearsal.results.items()
        rivals = [facts_of(self._setup, each) for key, each in results if key != self._company]
        asked, unmet = (sum(facts[name] for facts in rivals) for name in ("demand", "unmet"))
        if (share := unmet / (asked or 1)) >= 0.01:
            text = _(
                "D’après les fournisseurs, vos concurrents refuseraient %(share)s de leurs "
                "clients\u00a0: inutile de baisser vos prix pour les attirer."
            ) % {"share": percent(share, 0)}
        else:
            text = _(
                "D’après les fournisseurs, vos concurrents serviraient tous leurs clients\u00a0: "
                "chaque vente sera disputée."
            )
        yield Line("rivals_supply", text, "marketing")
        text = _("Aléas du tour compris, votre capacité serait de %(units)s.")
        yield Line("capacity", text % {"units": number(self._facts["capacity"])}, "marketing")

    def _cash_warning(self) -> Iterator[Line]:
        cash = self._facts["net_cash"] - self._result.trace.cash.past_limit
        if self._hides_forecast:  # The team has that figure to work out.
            text = (
                _("Avec la demande et les aléas à venir, la trésorerie finirait dans le rouge.")
                if cash < 0
                else _("Avec la demande et les aléas à venir, la trésorerie resterait positive.")
            )
            yield Line("cash", text, "management")
            return
        width = max(1000, WIDTH / 3 * self._facts["revenue"])
        for key, value, text, desk in (
            (
                "cash",
                cash,
                _("Avec la vraie demande, la trésorerie finirait entre %(low)s et %(high)s."),
                "production",
            ),
            (
                "result",
                self._facts["net_income"],
                _("Le résultat net serait compris entre %(low)s et %(high)s."),
                "management",
            ),
        ):
            low, high = self._around(key, value, width)
            yield Line(key, text % {"low": euros(low), "high": euros(high)}, desk)

    def _price_panel(self) -> Iterator[Line]:
        prices = self._levers("price")
        dearer = {name: round(price * (1 + PRICE_RISE)) for name, price in prices.items()}
        text = _(
            "D’après un panel de clients, des prix plus hauts de %(rise)s feraient varier votre "
            "demande de %(change)s."
        )
        figures = {"rise": percent(PRICE_RISE, 0), "change": self._demand_change(dearer)}
        yield Line("price_effect", text % figures, "marketing")
        gaps = [
            theirs / prices[name] - 1
            for bot in self._rehearsal.bots
            for name, theirs in self._levers("price", bot).items()
            if prices.get(name)
        ]
        if gaps:
            text = _("Les robots préparent leurs prix\u00a0: %(gap)s en moyenne face aux vôtres.")
            gap = percent(fmean(gaps), 0, signed=True)
            yield Line("bot_prices", text % {"gap": gap}, "marketing")

    def _staff_feedback(self) -> Iterator[Line]:
        budgets = self._levers("marketing")
        # Half as much again, and at least 1,000 € in each market.
        extras = {name: max(100_000, round(spent // 2, -4)) for name, spent in budgets.items()}
        text = _(
            "D’après vos équipes, %(amount)s de plus en marketing feraient varier votre demande "
            "de %(change)s."
        )
        raised = {name: budgets[name] + extra for name, extra in extras.items()}
        figures = {"amount": euros(sum(extras.values())), "change": self._demand_change(raised)}
        yield Line("marketing_effect", text % figures, "marketing")
        text = _("Absences et moral compris, le personnel pourrait assurer un volume de %(units)s.")
        units = number(self._result.trace.supply.labour_capacity)
        yield Line("labour", text % {"units": units}, "production")

    def _levers(self, key: str, company: str = "") -> dict[str, int]:
        company = company or self._company
        # With several markets, only what applies.
        played = self._rehearsal.results[company].plan.split.get(key)
        return {
            each.name: int(self._rehearsal.decisions[company][each.name])
            for each in self._setup.open_controls
            if each.key == key and (played is None or each.subject in played)
        }

    def _demand_change(self, levers: dict[str, int]) -> str:
        changed = self._rehearsal.changed(self._company, levers)
        before, after = _demand(self._result), _demand(changed)
        return percent((after - before) / (before or 1), 0, signed=True)

    def _around(self, subject: str, value: float, width: float) -> tuple[int, int]:
        """A range in round figures. It holds `value`, and not at its middle."""
        rehearsal = self._rehearsal
        low = value - width * draw(rehearsal.seed, rehearsal.number, f"note/{subject}")
        step = 10 ** max(0, floor(log10(width / 2)))
        return step * floor(low / step), step * ceil((low + width) / step)


def _demand(result: Result) -> int:
    return sum(result.trace.sales.demand.values())
