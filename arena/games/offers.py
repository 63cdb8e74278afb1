"""The scenarios, and their variants, on which a game can be opened."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from arena.extensions import Registry
from arena.scenarios.contract import VARIANT_TITLE, Json, Manifest
from arena.scenarios.registry import enabled_scenarios
from licensing.models import User


@dataclass(frozen=True)
class ScenarioOffer:
    """Something that a game can be opened on: a scenario as shipped, or a variant of one."""

    key: str
    title: str
    summary: str
    manifest: Manifest
    parameters: Callable[[], Json]

    def to_freeze(self) -> Json:
        is_variant = self.key != self.manifest.key
        return self.parameters() | ({VARIANT_TITLE: self.title} if is_variant else {})


# Each gives the variants that a teacher, or a solo visitor (None), may also play.
MORE_OFFERS: Registry[Callable[[User | None], Iterable[ScenarioOffer]]] = Registry()


def offers_to(teacher: User | None) -> dict[str, ScenarioOffer]:
    enabled = enabled_scenarios()
    offers = [
        ScenarioOffer(key, str(m.title), str(m.summary), m, m.parameters)
        for key, m in enabled.items()
    ]
    offers += [offer for source in MORE_OFFERS for offer in source(teacher)]
    return {offer.key: offer for offer in offers if offer.manifest.key in enabled}
