"""Moving a scenario to another range of prices: ten times cheaper, it sells ten times more."""

from math import ceil, floor, log10
from statistics import median
from typing import Any

from arena.scenarios.contract import Json
from dashboard.editor.structure.places import Place
from dashboard.editor.structure.wording import book

_VOLUME_LEVERS = ("production", "expected_sales", "subcontracting")
_SAME_RANGE = 2  # Within this factor, a price is a choice of position and not another business.


def first_price(scenario: Json) -> float:
    return float(next(iter(scenario["products"].values()))["suggested_price"])


def price_left_behind(scenario: Json, original: Json) -> float | None:
    """The price that the customers still expect, if only the product has moved to another range."""
    moves = [
        segment["reference"] / original["segments"][key]["reference"]
        for key, segment in scenario["segments"].items()
        if key in original["segments"]
    ]
    if not moves:
        return None
    expected = first_price(original) * float(median(moves))
    return None if 1 / _SAME_RANGE < first_price(scenario) / expected < _SAME_RANGE else expected


def _in_one_range(scenario: Json, original: Json) -> Json:
    """Figures typed ahead of the rest go back to its range, so that nothing moves twice."""
    if not (expected := price_left_behind(scenario, original)):
        return scenario
    typed = first_price(scenario)
    products = {key: dict(product) for key, product in scenario["products"].items()}
    for key, product in products.items():
        for field in Place.root(scenario).at("products", key).children():
            if field.wording.scales == "price" and field.value:
                name = field.path[-1]
                usual = original["products"].get(key, {}).get(name)
                # Which of the two prices is this figure in the usual proportion to?
                implied = usual and field.value / usual * first_price(original)
                if not implied or abs(log10(implied / typed)) < abs(log10(implied / expected)):
                    product[name] = field.value * expected / typed
    return {**scenario, "products": products}


def rescaled(scenario: Json, price: float, original: Json | None = None) -> Json:
    """Revenue, fixed costs and the balance sheet keep their size, and so the game its balance."""
    scenario = _in_one_range(scenario, original or scenario)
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
