"""Moving a scenario to another range of prices: ten times cheaper, it sells ten times more."""

from math import ceil, floor, log10
from typing import Any

from arena.scenarios.contract import Json
from dashboard.editor.places import Place
from dashboard.editor.wording import book

_VOLUME_LEVERS = ("production", "expected_sales", "subcontracting")


def first_price(scenario: Json) -> float:
    return float(next(iter(scenario["products"].values()))["suggested_price"])


def rescaled(scenario: Json, price: float) -> Json:
    """Revenue, fixed costs and the balance sheet keep their size, and so the game its balance."""
    if price == first_price(scenario):
        return scenario
    return dict(_rescaled(Place.root(scenario), price / first_price(scenario)))


def _rescaled(place: Place, factor: float) -> Any:
    value = place.value
    if isinstance(value, dict):
        return {each.path[-1]: _rescaled(each, factor) for each in place.children()}
    if isinstance(value, list):
        return [_rescaled(each, factor) for each in place.children()]
    if not value or isinstance(value, str):
        return value
    match _scale_of(place):
        case "price":
            scaled = max(0.01, round(value * factor, 2))
        case "round price":
            step = 10 ** floor(log10(value * factor))
            scaled = max(0.01, round(ceil(round(value * factor / step, 1)) * step, 2))
        case "volume":
            scaled = max(1, round(float(f"{value / factor:.3g}")))
        case "lot":
            scaled = max(1, round(float(f"{value / factor:.1g}")))
        case _:
            return value
    if place.path[-1] == "maximum":  # A mere guard, which may stop at the editor's own limit.
        own = book().fields.get(f"levers.{place.path[1]}.maximum", place.wording)
        scaled = min(scaled, own.max or scaled)
    return int(scaled) if scaled == int(scaled) else scaled


def _scale_of(place: Place) -> str | None:
    if not place.wording.cents:
        return place.wording.scales
    lever = place.path[1] if place.path[0] == "levers" else place.path[-1]
    return "price" if lever == "price" else "volume" if lever in _VOLUME_LEVERS else None
