"""A played game as a table for people, or as JSON for programs."""

import json

from arena.engine.accounting import statements
from arena.engine.accounting.money import in_euros
from common import numbers
from competition.simulation.game import PlayedGame, Standing

# Heading, fact and unit. A scenario need not report them.
_FACTS = (("Prix", "price", "price"), ("Ventes", "sold", "count"))
_FIGURES = {
    "Chiffre d’affaires": statements.REVENUE,
    "Résultat net": statements.NET_INCOME,
    "FRNG": statements.FRNG,
    "BFR": statements.BFR,
    "Trésorerie nette": statements.NET_CASH,
}


def as_json(game: PlayedGame) -> str:
    rounds = [
        {"round": number, "companies": [_figures(standing) for standing in standings]}
        for number, standings in enumerate(game.rounds, 1)
    ]
    return json.dumps({"rounds": rounds}, indent=2)


def as_table(game: PlayedGame) -> str:
    headings = ["Tour", "Entreprise", *(heading for heading, _, _ in _FACTS), *_FIGURES]
    headings += ["IPG", "Rang"]
    blocks = [[headings]] + [
        [[str(number), *_cells(standing)] for standing in standings]
        for number, standings in enumerate(game.rounds, 1)
    ]
    rows = [row for block in blocks for row in block]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]

    def line(row: list[str]) -> str:
        return "  ".join(
            cell.ljust(width) if heading == "Entreprise" else cell.rjust(width)
            for heading, cell, width in zip(headings, row, widths, strict=True)
        )

    rule = "-" * len(line(headings))
    return f"\n{rule}\n".join("\n".join(map(line, block)) for block in blocks)


def _figures(standing: Standing) -> dict[str, object]:
    return {"name": standing.name, "ipg": round(standing.ipg, 2), "rank": standing.rank} | {
        key: str(in_euros(figure.amount(standing.accounts)))
        for key, figure in statements.FIGURES.items()
    }


def _cells(standing: Standing) -> list[str]:
    name, accounts, facts, ipg, rank = standing
    return [
        name,
        *(numbers.quantity(facts[key], unit) if key in facts else "" for _, key, unit in _FACTS),
        *(numbers.euros(figure.amount(accounts)) for figure in _FIGURES.values()),
        numbers.number(ipg, 1),
        str(rank),
    ]
