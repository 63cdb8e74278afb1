"""How one measure counts in the IPG."""

from typing import Literal, NamedTuple

Dimension = Literal["economic", "financial", "steering", "commercial", "rse"]
Unit = Literal["euros", "percent", "index"]  # Held in cents, or as fractions.
# Beside a round's measures: from 0 to 1, the part of its points that a `needs_margin` one keeps.
MARGIN_EARNED = "margin_earned"


class Yardstick(NamedTuple):
    """`worst` scores 0 and `best` 100; `worst` is the greater when less is better."""

    key: str
    label: str
    dimension: Dimension
    weight: float
    worst: float
    best: float
    unit: Unit
    needs_margin: bool = False

    def place(self, value: float) -> float:
        """From 0 at the worst bound to 1 at the best."""
        return min(1.0, max(0.0, (value - self.worst) / (self.best - self.worst)))
