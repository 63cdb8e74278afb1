"""The bead board, which duels and poaches share."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

from django.utils.translation import gettext as _

from arena.scenarios.minuit.rules.state import Board, Moment
from arena.scenarios.minuit.rules.tables import COLOURS, Colour
from common.refusals import RefusedError

SIZE = 6
CELLS = range(SIZE * SIZE)
SHORTEST = 3
BY_INITIAL: dict[str, Colour] = {colour[0]: colour for colour in COLOURS}


@cache
def neighbours(cell: int) -> list[int]:
    """Diagonals included."""
    row, column = divmod(cell, SIZE)
    return [c for c in CELLS if max(abs(c // SIZE - row), abs(c % SIZE - column)) == 1]


def _alike(beads: str, cell: int) -> list[int]:
    return [other for other in neighbours(cell) if beads[other] == beads[cell]]


def has_chain(beads: str) -> bool:
    return any(len(_alike(beads, cell)) >= SHORTEST - 1 for cell in CELLS)


def deal(now: Moment, key: str) -> Board:
    board = Board(key, "")
    _refill(now, board, [[] for _column in range(SIZE)])
    return board


def _refill(now: Moment, board: Board, columns: list[list[str]]) -> None:
    """New beads come in from the top. A board with no chain is dealt again."""
    dice = now.dice("beads", board.key, board.refills)
    board.refills += 1
    while True:
        full = [dice.choices(list(BY_INITIAL), k=SIZE - len(kept)) + kept for kept in columns]
        board.beads = "".join(column[row] for row in range(SIZE) for column in full)
        if has_chain(board.beads):
            return
        columns = [[] for _column in range(SIZE)]


def colour_of(beads: str, chain: Sequence[int]) -> Colour:
    """Refuses anything that is not a chain."""
    if len(chain) < SHORTEST:
        raise RefusedError(
            _("Un tracé relie au moins %(shortest)s billes.") % {"shortest": SHORTEST}
        )
    if any(cell not in CELLS for cell in chain):
        raise RefusedError(_("Ce tracé sort du plateau."))
    if len(set(chain)) < len(chain):
        raise RefusedError(_("Un tracé ne passe pas deux fois par la même bille."))
    if len({beads[cell] for cell in chain}) > 1:
        raise RefusedError(_("Un tracé ne relie que des billes d’une même couleur."))
    if any(second not in neighbours(first) for first, second in pairwise(chain)):
        raise RefusedError(_("Chaque bille d’un tracé doit toucher la précédente."))
    return BY_INITIAL[beads[chain[0]]]


def clear(now: Moment, board: Board, chain: Sequence[int]) -> None:
    columns = [[board.beads[c] for c in CELLS[x::SIZE] if c not in chain] for x in range(SIZE)]
    _refill(now, board, columns)


def long_chains(beads: str) -> Iterator[list[int]]:
    """From each bead, the chain that an attentive eye finds: always into the tightest corner."""
    alike = [set(_alike(beads, cell)) for cell in CELLS]
    for start in CELLS:
        chain, seen = [start], {start}
        while ways := alike[chain[-1]] - seen:
            chain.append(min(ways, key=lambda cell: (len(alike[cell] - seen) or SIZE * 2, cell)))
            seen.add(chain[-1])
        if len(chain) >= SHORTEST:
            yield chain
