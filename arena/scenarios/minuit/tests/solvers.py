"""Solving the grids from what a player sees, with none of the game's own code."""

from itertools import product


def zip_paths(size, numbers):
    """Every path that starts on the first number and ends on the last."""

    def walk(path, seen, wanted):
        if len(path) == size * size:
            yield list(path)
        if wanted == len(numbers):
            return
        row, column = divmod(path[-1], size)
        for y, x in (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1):
            cell = y * size + x
            is_next = cell == numbers[wanted]
            if (
                0 <= y < size
                and 0 <= x < size
                and cell not in seen
                and (is_next or cell not in numbers)
            ):
                yield from walk([*path, cell], seen | {cell}, wanted + is_next)

    return walk([numbers[0]], {numbers[0]}, 1)


def nonogram(rows, columns):
    """The filled cells of one solution."""
    size = len(rows)
    lines = ["".join(cells) for cells in product("# ", repeat=size)]

    def fitting(clue):
        return [line for line in lines if [len(block) for block in line.split()] == clue]

    starts = [{line[:n] for line in fitting(clue) for n in range(size + 1)} for clue in columns]
    grids = [[]]
    for clue in rows:
        candidates = fitting(clue)
        grids = [
            [*grid, row]
            for grid in grids
            for row in candidates
            if all("".join(r[x] for r in (*grid, row)) in starts[x] for x in range(size))
        ]
    return [cell for cell, mark in enumerate("".join(grids[0])) if mark == "#"]
