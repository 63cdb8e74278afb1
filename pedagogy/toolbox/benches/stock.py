"""A stock card at weighted average cost (CUMP)."""

from decimal import Decimal
from itertools import accumulate

from pedagogy.toolbox import exact
from pedagogy.toolbox.fields import LARGEST, Choice, Quantities, Quantity, amount
from pedagogy.toolbox.tool import tool
from pedagogy.toolbox.working import NoAnswerError, Working, money, to_the_cent

Values = list[Decimal]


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
    entries = iter(costs or [])
    card = [
        (n, move, next(entries) if move > 0 else None) for n, move in enumerate(moves, 1) if move
    ]
    if method == "period":  # One CUMP for the whole period: as if every entry had come first.
        card.sort(key=lambda line: line[1] < 0)

    w, received, issued = Working(), Decimal(0), Decimal(0)
    opening, rows = value, [("Stock initial", "", "", *_held(units, value))]
    for number, move, cost in card:
        if cost is None:
            label, change = f"Sortie (mouvement {number})", to_the_cent(move * value / units)
            w.step(
                label,
                "quantités sorties × CUMP, sans arrondir le CUMP",
                f"{exact.plain(-move)} × ({exact.money(value)} ÷ {exact.plain(units)})",
                money(-change),
            )
            issued -= change
        else:
            label, change = f"Entrée (mouvement {number})", move * cost
            w.step(
                f"CUMP après le mouvement {number}",
                "(valeur du stock + valeur de l’entrée) ÷ quantités en stock",
                f"({exact.money(value)} + {exact.plain(move)} × {exact.money(cost)}) "
                f"÷ {exact.plain(units + move)}",
                _unit_cost(units + move, value + change),
            )
            received += change
        units, value = units + move, value + change
        rows.append((label, exact.plain(move), money(change), *_held(units, value)))

    w.step("Valeur des sorties", "somme des sorties", "", money(issued), key=True)
    w.step(
        "Stock final",
        "stock initial + entrées − sorties",
        f"{exact.money(opening)} + {exact.money(received)} − {exact.money(issued)}",
        money(value),
        key=True,
    )
    if units:
        w.step(
            "CUMP final",
            "valeur du stock ÷ quantités en stock",
            f"{exact.money(value)} ÷ {exact.plain(units)}",
            _unit_cost(units, value),
            key=True,
        )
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


def _held(units: Decimal, value: Decimal) -> tuple[str, str, str]:
    return exact.plain(units), _unit_cost(units, value) if units else "—", money(value)


def _unit_cost(units: Decimal, value: Decimal) -> str:
    return money(value / units, decimals=4)
