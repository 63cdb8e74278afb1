"""What teams hear about their world, before any study."""

from arena.engine.inputs.families import Clue
from arena.engine.inputs.setup import Setup

# The lever with which a team answers a taste.
ANSWERED_WITH = {"quality": "quality", "image": "rse", "marketing": "marketing"}


def can_answer(setup: Setup, trait: str) -> bool:
    return trait not in ANSWERED_WITH or ANSWERED_WITH[trait] in setup.open_names


def clue_of(setup: Setup, round_number: int) -> Clue | None:
    """The first of the round's clues that is true of this world, and that a team can act on."""
    if world := setup.world:
        for clue in setup.economy.clues.values():
            is_due = clue.round == round_number and can_answer(setup, clue.trait)
            if is_due and clue.is_true_of(world):
                return clue
    return None


def clues_heard(setup: Setup, up_to_round: int) -> list[Clue]:
    return [clue for number in range(1, up_to_round + 1) if (clue := clue_of(setup, number))]
