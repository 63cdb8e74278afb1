"""Who is served when there is not enough for everyone."""

from collections.abc import Mapping

from arena.engine.accounting.money import apportion
from arena.engine.inputs.markets import Line


def grouped(lines: Mapping[str, Line], units: Mapping[str, int]) -> dict[str, dict[str, int]]:
    """Units by line, under each product that has some."""
    by_product: dict[str, dict[str, int]] = {}
    for key, each in units.items():
        by_product.setdefault(lines[key].product, {})[key] = each
    return by_product


def ration(wanted: dict[str, int], available: int) -> dict[str, int]:
    if sum(wanted.values()) <= available:
        return wanted
    return dict(zip(wanted, apportion(available, list(wanted.values())), strict=True))


def ration_by_contract(
    lines: Mapping[str, Line], wanted: dict[str, int], available: int
) -> dict[str, int]:
    """Segments under contract first, then the others pro rata."""
    first = {key: units for key, units in wanted.items() if lines[key].served_first}
    if not first:
        return ration(wanted, available)
    others = {key: units for key, units in wanted.items() if key not in first}
    served = ration(first, available)
    return served | ration(others, available - sum(served.values()))
