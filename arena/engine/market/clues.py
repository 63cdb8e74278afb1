"""What teams hear about their world, before any study."""

from arena.engine.inputs.families import Clue
from arena.engine.inputs.setup import Setup


def clue_of(setup: Setup, round_number: int) -> Clue | None:
    """The first of the round's clues that is true of this world."""
    if world := setup.world:
        for clue in setup.economy.clues.values():
            if clue.round == round_number and clue.is_true_of(world):
                return clue
    return None


def clues_heard(setup: Setup, up_to_round: int) -> list[Clue]:
    return [clue for number in range(1, up_to_round + 1) if (clue := clue_of(setup, number))]
