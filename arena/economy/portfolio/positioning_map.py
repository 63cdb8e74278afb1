"""The map of a market: what each segment wants, where it is going, and the products on offer."""

from collections.abc import Iterator, Mapping
from math import dist
from typing import NamedTuple

from arena.economy.volumes import Figures
from arena.engine.inputs.setup import Setup
from arena.engine.market.positioning import Spot, fit, ideal
from arena.engine.planning.forecast import Outlook
from arena.engine.state import Project
from arena.models import Team
from common.languages import ngettext

ROUNDS_AHEAD = 2  # As long as the longest project.


class Zone(NamedTuple):
    """A segment. Half of a new product's appeal is gone at the map's `reach` from `spot`."""

    name: str
    spot: Spot
    later: Spot
    best: str  # The company's product that suits it best, if any does.
    appeal: float


class Pin(NamedTuple):
    name: str
    spot: Spot | None  # None until it is launched.
    age: int = 0
    target: Spot | None = None
    owner: Team | None = None  # A rival.


class PositioningMap(NamedTuple):
    title: str
    axes: tuple[str, str]
    reach: float
    zones: list[Zone]
    pins: list[Pin]
    rivals: list[Pin]
    later_round: int  # Zero at a level where the map stands still.


def map_of(
    outlook: Outlook,
    market: str,
    projects: Mapping[str, Project],
    rivals: Mapping[Team, Figures] | None = None,
) -> PositioningMap:
    setup, models = outlook.setup, outlook.company.models
    zones, reach = list(_zones(outlook, market)), setup.positioning.tolerance / 2
    pins = [
        Pin(
            product.name,
            models[key][:2] if key in models else None,
            models[key].age if key in models else 0,
            projects[key][:2] if key in projects else None,
        )
        for key, product in setup.economy.products.items()
        if key in models or key in projects
    ]
    served = sum(any(x.spot and dist(x.spot, zone.spot) <= reach for x in pins) for zone in zones)
    title = ngettext(
        "Votre gamme est proche de %(count)s clientèle sur %(all)s",
        "Votre gamme est proche de %(count)s clientèles sur %(all)s",
        served,
    )
    return PositioningMap(
        title % {"count": served, "all": len(zones)},
        setup.positioning.axes,
        reach,
        zones,
        pins,
        [pin for team, facts in (rivals or {}).items() for pin in range_of(setup, team, facts)],
        outlook.round_number + ROUNDS_AHEAD if setup.has_development else 0,
    )


def range_of(setup: Setup, team: Team, public: Figures) -> list[Pin]:
    """The range with which a company left a round, as far as the scenario publishes it."""
    return [
        Pin(
            product.name,
            (public[f"performance_{key}"], public[f"convenience_{key}"]),
            int(public.get(f"age_{key}", 0)),
            owner=team,
        )
        for key, product in setup.economy.products.items()
        if f"performance_{key}" in public and f"convenience_{key}" in public
    ]


def _zones(outlook: Outlook, market: str) -> Iterator[Zone]:
    setup, number, models = outlook.setup, outlook.round_number, outlook.company.models
    for segment in setup.economy.segments.values():
        if segment.market == market:
            spot = ideal(setup, segment, number)
            appeals = {key: fit(setup, segment, spot, model) for key, model in models.items()}
            best = max(appeals, key=appeals.__getitem__, default="")
            appeal = appeals.get(best, 0)
            name = setup.economy.products[best].name if appeal else ""
            yield Zone(
                segment.name, spot, ideal(setup, segment, number + ROUNDS_AHEAD), name, appeal
            )
