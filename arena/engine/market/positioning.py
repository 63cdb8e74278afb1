"""How well a product suits a segment: by its distance from the segment's ideal, and by its age."""

from math import dist

from arena.engine.inputs.parameters import Segment
from arena.engine.inputs.setup import Setup
from arena.engine.state import Model

MAP_EDGE = 100

Spot = tuple[float, float]


def eased(progress: float) -> float:
    """An S from 0 to 1, flat at both ends. Half way, it is a half."""
    return progress * progress * (3 - 2 * progress) if progress < 1 else 1


def rounds_moved(setup: Setup, round_number: int) -> int:
    """At a level with no R&D the map stands still, since a team could not follow it."""
    return round_number - 1 if setup.has_development else 0


def ideal(setup: Setup, segment: Segment, round_number: int) -> Spot:
    (x, y), (dx, dy), rounds = segment.ideal, segment.drift, rounds_moved(setup, round_number)
    return min(MAP_EDGE, x + dx * rounds), min(MAP_EDGE, y + dy * rounds)


def fit(setup: Setup, segment: Segment, wanted: Spot, model: Model) -> float:
    """From 1 for a new product on the ideal, to 0 at the map's `tolerance` from it."""
    gap = dist(wanted, (model.performance, model.convenience)) / setup.positioning.tolerance
    return (1 - eased(gap)) * (1 - segment.ageing) ** model.age if gap < 1 else 0
