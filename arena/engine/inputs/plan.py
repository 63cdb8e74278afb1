"""A decision as the engine plays it: complete, in range, and keyed by product."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from arena.engine.accounting.money import Cents
from arena.engine.inputs.levers import Value
from arena.engine.inputs.setup import Setup
from arena.engine.state import Deal

UNLIMITED = 10**9
SUMMED = ("marketing", "machines")


class ProductPlan(NamedTuple):
    price: Cents
    production: int = UNLIMITED  # To make or to buy; for a service, the most that may be sold.
    subcontracting: int = 0
    expected_sales: int = 0
    markdown: int = 0  # Per cent off what is left from earlier rounds.
    performance: int = 0  # Either of these starts a project; at zero, it stays as it is.
    convenience: int = 0
    withdraw: int = 0


class Plan(NamedTuple):
    """A lever that the scenario does not list stays at its default here.

    One that each market or workshop has is in `split`. Its field here is then the sum, or for a
    product's price, the home market's.
    """

    products: dict[str, ProductPlan]
    supplier: str
    insurance: str
    marketing: Cents = 0
    quality: Cents = 0
    maintenance: Cents = 0
    rse: Cents = 0
    special_order: int = 0
    study_market: int = 0
    study_prices: int = 0
    study_rivals: int = 0
    study_investment: int = 0
    borrowing: Cents = 0
    discounting: Cents = 0
    factoring: Cents = 0
    hiring: int = 0
    dismissals: int = 0
    pay: int = 100  # Per cent of the going wage.
    training: Cents = 0
    machines: int = 0
    research: Cents = 0
    placement: Cents = 0
    equity: Cents = 0
    dividend: Cents = 0
    offer: str = ""  # The answer to the round's offer.
    deal: Deal | None = None  # What comes of it: see `dilemmas/terms.py`.
    lease: int = 0  # The round's equipment is leased, not bought.
    materials_cover: int = 0  # The days of use that the store is to hold.
    split: dict[str, dict[str, int]] = {}  # By lever, then by its control's `subject`.

    @property
    def prices(self) -> dict[str, Cents]:
        """By listing."""
        if self.split:
            return self.split["price"]
        return {key: each.price for key, each in self.products.items()}

    @property
    def estimates(self) -> dict[str, int]:
        """By listing."""
        if self.split:
            return self.split["expected_sales"]
        return {key: each.expected_sales for key, each in self.products.items()}

    def part(self, lever: str, subject: str, otherwise: int = 0) -> int:
        return self.split[lever].get(subject, otherwise) if lever in self.split else otherwise

    def without(self, lever: str) -> "Plan":
        changes: dict[str, Any] = {lever: 0}
        if lever in self.split:
            changes["split"] = self.split | {lever: {}}
        return self._replace(**changes)

    def lot(self, product: str) -> int:
        """Units promised in a deal, which customers cannot have."""
        deal = self.deal
        return deal.units if deal and deal.is_struck and deal.product == product else 0


def admitted(setup: Setup, decision: Mapping[str, object]) -> dict[str, Value]:
    """The open levers of `decision`, each brought within its range."""
    return {each.name: each.admit(decision.get(each.name)) for each in setup.open_controls}


def read_plan(setup: Setup, decision: Mapping[str, object]) -> Plan:
    """Never fails: a bad value is brought within range, and a closed lever is left neutral."""
    company: dict[str, Any] = {"supplier": next(iter(setup.economy.suppliers))}
    products: dict[str, dict[str, Any]] = {key: {} for key in setup.economy.products}
    split: dict[str, Any] = {}
    for control in setup.controls:
        value = control.admit(decision.get(control.name)) if control.is_open else control.neutral
        if control.part:
            split.setdefault(control.key, {})[control.subject] = value
        else:
            (products[control.product] if control.product else company)[control.key] = value
    if split:
        company |= {key: sum(split[key].values()) for key in SUMMED if key in split}
        company["split"] = split
        for key, values in products.items():
            values["price"] = split["price"][f"{key}.{setup.home}"]
    return Plan({key: ProductPlan(**values) for key, values in products.items()}, **company)
