"""How busy each workshop is, from a round's facts or a forecast's."""

from typing import NamedTuple

from arena.economy.volumes import Figures
from arena.engine.inputs.parameters import Economy

FULL = 0.98


class Load(NamedTuple):
    key: str
    name: str
    hours: float
    available: float
    share: float
    is_bottleneck: bool  # It is the first that would run out of hours.

    @property
    def is_full(self) -> bool:
        return self.share >= FULL


def loads_of(economy: Economy, facts: Figures) -> list[Load]:
    shares = {key: facts[f"load_{key}"] for key in economy.workshops if f"load_{key}" in facts}
    return [
        Load(
            key,
            economy.workshops[key].name,
            facts[f"hours_{key}"],
            facts[f"available_hours_{key}"],
            share,
            0 < share == max(shares.values()),
        )
        for key, share in shares.items()
    ]
