"""From an episode's economy to the engine's: one small firm in a large market."""

from collections.abc import Mapping
from typing import Any

from arena.engine.accounting.calendar import PERIOD_DAYS, QUARTER, Period
from arena.engine.inputs.parameters import Economy
from arena.engine.inputs.setup import Setup

EVERY = "*"


def overlaid(base: Mapping[str, Any], layer: Mapping[str, Any]) -> dict[str, Any]:
    return dict(base) | {
        key: overlaid(base.get(key, {}), value) if isinstance(value, dict) else value
        for key, value in layer.items()
    }


def build_setup(written: Mapping[str, Any], period: Period) -> Setup:
    """A segment gives the `units` that it buys in a round at its product's suggested price."""
    products, segments = _with_defaults(written["products"]), _with_defaults(written["segments"])
    market_size = (1 + written["market"]["outside_offer"]) * QUARTER / PERIOD_DAYS[period]
    for segment in segments.values():
        price = products[segment["product"]]["suggested_price"]
        segment |= {"reference": price, "floor": 0.01, "fade_from": 2 * price, "ceiling": 4 * price}
        segment["base"] = round(segment.pop("units") * market_size)
    first = next(iter(products))
    filled = {
        "products": products,
        "segments": segments,
        "special_orders": [order | {"product": first} for order in written["special_orders"]],
    }
    return Setup(Economy.model_validate(dict(written) | filled), period=period)


def _with_defaults(table: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    return {key: table[EVERY] | entry for key, entry in table.items() if key != EVERY}
