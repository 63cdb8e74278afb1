"""Each student's own world, as hard as their neighbour's."""

from arena.engine.inputs.families import DrawnWorld, FamilyKey
from arena.engine.inputs.parameters import Economy
from arena.engine.worlds import draw_world, typical_world
from arena.scenarios.contract import Json
from arena.scenarios.economy import RIVALS

ROUNDS = 4
BOTS = 3
# The part of a family's ranges, around their middle, in which an exam's worlds are drawn.
BREADTH = 0.3
# Quality and loyalty pay late. Over four rounds, their worlds hardly tell good play from poor.
QUICK_FAMILIES: tuple[FamilyKey, ...] = ("volume", "premium")


def exam_parameters(parameters: Json) -> Json:
    """Strong bots, and exact studies: no replay would take out the luck of a misleading one."""
    return parameters | {
        "chosen": parameters.get("chosen", {}) | {RIVALS.key: "strong"},
        "levels": [level | {"study_noise": 0} for level in parameters["levels"]],
    }


def exam_families(economy: Economy) -> list[FamilyKey]:
    drawn = [key for key, family in economy.worlds.items() if family.weight]
    return [key for key in drawn if key in QUICK_FAMILIES] or drawn


def exam_world(economy: Economy, family: FamilyKey, seed: int) -> DrawnWorld:
    """One family for a whole exam, since a habit that wins in one loses in another.

    The level of prices keeps its whole range: it changes every figure, and no reasoning."""
    drawn, middle = draw_world(economy, seed, family), typical_world(economy, family)
    assert drawn

    def near(centre: float, figure: float) -> float:
        return round(centre + BREADTH * (figure - centre), 2)

    return DrawnWorld(
        family=family,
        figures={
            trait: figure if trait == "price_level" else near(middle.figures[trait], figure)
            for trait, figure in drawn.figures.items()
        },
        segments={key: near(middle.segments[key], size) for key, size in drawn.segments.items()},
        looming=(),
    )
