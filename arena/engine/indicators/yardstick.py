"""How one measure counts in the IPG."""

from typing import Literal, NamedTuple

Dimension = Literal["economic", "financial", "steering", "commercial", "rse"]
Unit = Literal["euros", "percent", "index"]  # Held in cents, or as fractions.


class Yardstick(NamedTuple):
    """`worst` scores 0 and `best` 100; `worst` is the greater when less is better."""

    key: str
    label: str
    dimension: Dimension
    weight: float
    worst: float
    best: float
    unit: Unit
