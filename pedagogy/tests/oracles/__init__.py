"""Each claim of a situation, checked from the journal or the page and never from its formulas."""

from functools import cache
from importlib import import_module

FILES = {
    "nova": [*(f"nova_round_{number}" for number in range(1, 7)), "nova_detected"],
    "nova_group": ["group_first_half", "group_second_half", "group_detected"],
    "consultancy": ["consultancy_beginners", "consultancy", "small_business"],
    **{trade: [trade, "small_business"] for trade in ("shop", "hotel")},
}


@cache
def oracles_of(trade):
    modules = (import_module(f"{__name__}.{name}") for name in FILES[trade])
    return {key: oracle for module in modules for key, oracle in module.ORACLES.items()}
