"""A played game as a table for people, or as JSON for programs."""

import json

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.engine.accounting import statements
from arena.engine.accounting.money import in_euros
from common import numbers
from competition.simulation.game import CompanyResult, PlayedGame

# Heading, fact and unit. A scenario need not report them.
_FACTS = ((gettext_lazy("Prix"), "price", "price"), (gettext_lazy("Ventes"), "sold", "count"))
_FIGURES = {
    gettext_lazy("Chiffre d’affaires"): statements.REVENUE,
    gettext_lazy("Résultat net"): statements.NET_INCOME,
    gettext_lazy("FRNG"): statements.FRNG,
    gettext_lazy("BFR"): statements.BFR,
    gettext_lazy("Trésorerie nette"): statements.NET_CASH,
}


def as_json(game: PlayedGame) -> str:
    rounds = [
        {"round": number, "companies": [_figures(standing) for standing in standings]}
        for number, standings in enumerate(game.rounds, 1)
    ]
    return json.dumps({"rounds": rounds}, indent=2)


def as_table(game: PlayedGame) -> str:
    headings = [_("Tour"), _("Entreprise"), *(str(fact[0]) for fact in _FACTS), *map(str, _FIGURES)]
    headings += [_("IPG"), _("Rang")]
    blocks = [[headings]] + [
        [[str(number), *_cells(standing)] for standing in standings]
        for number, standings in enumerate(game.rounds, 1)
    ]
    rows = [row for block in blocks for row in block]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]

    def line(row: list[str]) -> str:
        return "  ".join(
            cell.ljust(width) if column == 1 else cell.rjust(width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        )

    rule = "-" * len(line(headings))
    return f"\n{rule}\n".join("\n".join(map(line, block)) for block in blocks)


def _figures(standing: CompanyResult) -> dict[str, object]:
    return {"name": standing.name, "ipg": round(standing.ipg, 2), "rank": standing.rank} | {
        key: str(in_euros(figure.amount(standing.accounts)))
        for key, figure in statements.FIGURES.items()
    }


def _cells(standing: CompanyResult) -> list[str]:
    name, accounts, facts, ipg, rank = standing
    return [
        name,
        *(numbers.quantity(facts[key], unit) if key in facts else "" for _, key, unit in _FACTS),
        *(numbers.euros(figure.amount(accounts)) for figure in _FIGURES.values()),
        numbers.number(ipg, 1),
        str(rank),
    ]
