"""A stock card at weighted average cost (CUMP)."""

from decimal import Decimal
from itertools import accumulate
from typing import NamedTuple

from pedagogy.toolbox import exact
from pedagogy.toolbox.fields import LARGEST, Choice, Quantities, Quantity, amount
from pedagogy.toolbox.tool import tool
from pedagogy.toolbox.working import NoAnswerError, Working, money, to_the_cent

Values = list[Decimal]


class Line(NamedTuple):
    label: str
    units: Decimal  # Negative for an issue.
    cost: Decimal = Decimal(0)  # An entry's, with its calculation.
    terms: str = ""


@tool(
    "cump",
    "Fiche de stock au CUMP",
    "Valoriser les sorties et le stock final au coût unitaire moyen pondéré.",
    units=Quantity("Stock initial, en quantités", "500", known="stock_units", default="0"),
    value=amount("Valeur totale de ce stock", "1 200", known="stock_value", default="0"),
    moves=Quantities(
        "Mouvements, en quantités",
        "−300 ; 100 ; −250 ; 300",
        low=-LARGEST,
        help="Dans l’ordre des dates. Une entrée est positive, une sortie négative.",
    ),
    costs=Quantities(
        "Coût unitaire de chaque entrée",
        "3,50 ; 4",
        unit="€",
        optional=True,
        help="Dans le même ordre. Une sortie n’en a pas.",
    ),
    method=Choice(
        "Calcul du CUMP", {"entry": "Après chaque entrée", "period": "En fin de période"}
    ),
)
def weighted_average_cost(
    units: Decimal, value: Decimal, moves: Values, costs: Values | None, method: str
) -> Working:
    levels = list(accumulate(moves, initial=units))
    _check(levels, value, moves, costs or [])
    w, received, issued = Working(), Decimal(0), Decimal(0)
    opening, average = value, _unit_cost(units, value) if units else "—"
    rows = [("Stock initial", "", "", exact.plain(units), average, money(value))]
    for label, move, cost, terms in _card(moves, costs or [], is_periodic=method == "period"):
        if move < 0:
            change = to_the_cent(move * value / units)
            w.step(
                label,
                "quantités sorties × CUMP, sans arrondir le CUMP",
                f"{exact.plain(-move)} × ({exact.money(value)} ÷ {exact.plain(units)})",
                money(-change),
            )
            issued -= change
        else:
            change, average = cost, _unit_cost(units + move, value + cost)
            w.step(
                "CUMP de la période" if method == "period" else f"CUMP après l’{label.lower()}",
                "(valeur du stock + valeur entrée) ÷ quantités en stock",
                f"({exact.money(value)} + {terms}) ÷ {exact.plain(units + move)}",
                average,
            )
            received += change
        units, value = units + move, value + change
        rows.append(
            (label, exact.plain(move), money(change), exact.plain(units), average, money(value))
        )

    w.step("Valeur des sorties", "somme des sorties", "", money(issued), key=True)
    w.step(
        "Stock final",
        "stock initial + entrées − sorties",
        f"{exact.money(opening)} + {exact.money(received)} − {exact.money(issued)}",
        money(value),
        key=True,
    )
    w.step("Dernier CUMP", "celui qui vaut pour le stock final", "", average, key=True)
    if method == "period":
        w.say("En fin de période, toutes les entrées sont comptées avant de valoriser les sorties.")
    w.table(
        "La fiche de stock",
        ("Mouvement", "Quantités", "Montant", "En stock", "CUMP", "Valeur"),
        rows,
    )
    labels = ["Départ", *map(str, range(1, len(levels)))]
    w.draw("Le stock après chaque mouvement", "bar", labels, {"Quantités": levels}, "count")
    return w


def _check(levels: Values, value: Decimal, moves: Values, costs: Values) -> None:
    if value and not levels[0]:
        raise NoAnswerError("Le stock initial a une valeur, mais pas de quantités.")
    if (entries := sum(move > 0 for move in moves)) != len(costs):
        raise NoAnswerError(
            f"Il faut un coût unitaire par entrée, soit {entries}, et vous en avez {len(costs)}. "
            "Une sortie s’écrit avec un signe moins."
        )
    for number, level in enumerate(levels):
        if level < 0:
            raise NoAnswerError(
                f"Le mouvement {number} sort plus que le stock, qui est alors de "
                f"{exact.plain(levels[number - 1])}."
            )


def _card(moves: Values, costs: Values, *, is_periodic: bool) -> list[Line]:
    """With one CUMP for the period, all the entries come first, as one."""
    unit_costs, entries, issues = iter(costs), list[Line](), list[Line]()
    card = []
    for move in moves:
        if move > 0:
            cost = next(unit_costs)
            terms = f"{exact.plain(move)} × {exact.money(cost)}"
            entries.append(Line(f"Entrée\u00a0{len(entries) + 1}", move, move * cost, terms))
            card.append(entries[-1])
        elif move < 0:
            issues.append(Line(f"Sortie\u00a0{len(issues) + 1}", move))
            card.append(issues[-1])
    if not (is_periodic and entries):
        return card
    _, units, values, all_terms = zip(*entries, strict=True)
    merged = Line("Entrées", sum(units, Decimal(0)), sum(values, Decimal(0)), " + ".join(all_terms))
    return [merged, *issues]


def _unit_cost(units: Decimal, value: Decimal) -> str:
    return money(value / units, decimals=4)
