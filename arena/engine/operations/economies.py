"""Economies of scale and of experience. They are earned by past sales, so that a unit's cost is
known, and the same for any volume, while a team decides."""

from functools import lru_cache
from math import log2
from typing import NamedTuple

from arena.engine.accounting.money import Cents, whole
from arena.engine.inputs.setup import Setup
from arena.engine.state import Company

OPENING_EXPERIENCE = 4  # In rounds at the base volume.


class Savings(NamedTuple):
    scale: float  # The part taken off materials.
    experience: float  # Then the part taken off materials and supplies.


def savings(setup: Setup, company: Company) -> Savings:
    rates = setup.economy.economies
    return _savings(
        rates.scale, rates.experience, setup.base_volume, company.sold, company.total_sold
    )


@lru_cache(maxsize=64)  # A company's round asks several times.
def _savings(scale: float, experience: float, base: int, sold: int, total_sold: int) -> Savings:
    return Savings(
        1 - (1 - scale) ** log2(max(1, sold / base)),
        1 - (1 - experience) ** log2(1 + total_sold / (OPENING_EXPERIENCE * base)),
    )


def listed_materials(setup: Setup, company: Company, product: str) -> float:
    """Those of the version on sale, at their list price."""
    materials, model = setup.economy.products[product].materials, company.models.get(product)
    return materials * model.materials if model else materials


def earned_costs(setup: Setup, company: Company, product: str) -> tuple[Cents, Cents]:
    """A unit's materials and supplies, before the supplier's terms, research and events."""
    costs = setup.economy.products[product]
    scale, experience = savings(setup, company)
    return (
        whole(listed_materials(setup, company, product) * (1 - scale) * (1 - experience)),
        whole(costs.supplies * (1 - experience)),
    )


def savings_on(setup: Setup, company: Company, product: str) -> Cents:
    materials = whole(listed_materials(setup, company, product))
    return (
        materials
        + setup.economy.products[product].supplies
        - sum(earned_costs(setup, company, product))
    )
