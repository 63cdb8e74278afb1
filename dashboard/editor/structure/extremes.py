"""Each family of worlds at the two ends of its ranges: what a teacher's figures can become."""

from collections.abc import Callable
from typing import NamedTuple

from django.utils.translation import gettext as _

from arena.economy.world import TRAIT_NAMES
from arena.engine.inputs.families import DrawnWorld, FamilyKey
from arena.engine.inputs.parameters import Economy
from arena.engine.inputs.setup import Setup
from arena.engine.worlds import in_world

Span = tuple[float, float]


class RangeRow(NamedTuple):
    label: str
    unit: str
    reference: float
    spans: list[Span]  # One for each family.


def extremes_of(setup: Setup, key: FamilyKey) -> list[Setup]:
    """With every multiplier at its lowest, then at its highest."""
    family = setup.economy.worlds[key]
    return [
        in_world(
            setup,
            DrawnWorld(
                family=key,
                figures={trait: limits[end] for trait, limits in family.ranges.items()},
                segments={name: limits[end] for name, limits in family.segments.items()},
                looming=(),
            ),
        )
        for end in (0, 1)
    ]


def range_table(economy: Economy) -> list[RangeRow]:
    """The main figures in their own units, then each multiplier that some family draws."""
    ends = [extremes_of(Setup(economy), key) for key in economy.worlds]
    product, segment = next(iter(economy.products)), next(iter(economy.segments))

    def row(label: str, unit: str, read: Callable[[Economy], float]) -> RangeRow:
        spans = [(read(low.economy), read(high.economy)) for low, high in ends]
        return RangeRow(label, unit, read(economy), spans)

    names = {"product": economy.products[product].name, "segment": economy.segments[segment].name}
    rows = [
        row(
            _("Prix conseillé (%(product)s)") % names,
            "price",
            lambda each: each.products[product].suggested_price,
        ),
        row(
            _("Coût variable (%(product)s)") % names,
            "price",
            lambda each: each.products[product].materials + each.products[product].supplies,
        ),
        row(
            _("Prix de référence (%(segment)s)") % names,
            "price",
            lambda each: each.segments[segment].reference,
        ),
        row(
            _("Taille du marché (%(segment)s)") % names,
            "count",
            lambda each: each.segments[segment].base,
        ),
        row(_("Capacité, en unités"), "count", lambda each: each.workshop.capacity),
    ]
    families = economy.worlds.values()
    drawn = {trait for family in families for trait in family.ranges}
    for trait in sorted(drawn, key=list(TRAIT_NAMES).index):
        spans = [family.ranges.get(trait, (1, 1)) for family in families]
        rows.append(
            RangeRow(_("%(figure)s, en %%") % {"figure": TRAIT_NAMES[trait]}, "index", 1, spans)
        )
    return rows
