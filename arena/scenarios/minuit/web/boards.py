"""A bead board as its template and script take it. The script computes no damage."""

from collections.abc import Callable

from arena.scenarios.minuit.rules import beads
from arena.scenarios.minuit.rules.state import Board
from arena.scenarios.minuit.rules.tables import COLOURS, Colour
from arena.scenarios.minuit.web.screens import Context
from arena.scenarios.minuit.web.sent import cell_name

SAMPLE_LENGTH = 5


def board_context(board: Board, step: int, blow: Callable[[Colour, int], int]) -> Context:
    colours = [beads.BY_INITIAL[initial] for initial in board.beads]
    return {
        "step": step,
        "size": beads.SIZE,
        "beads": [
            (cell_name(c, beads.SIZE), each, COLOURS[each]) for c, each in enumerate(colours)
        ],
        "damage": {
            colour: {n: blow(colour, n) for n in range(beads.SHORTEST, colours.count(colour) + 1)}
            for colour in COLOURS
        },
        "sample_length": SAMPLE_LENGTH,
        "samples": [(colour, blow(colour, SAMPLE_LENGTH)) for colour in COLOURS],
    }
