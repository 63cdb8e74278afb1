"""Who is served when there is not enough for everyone."""

from collections.abc import Mapping

from arena.engine.accounting.money import apportion
from arena.engine.inputs.markets import Line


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
