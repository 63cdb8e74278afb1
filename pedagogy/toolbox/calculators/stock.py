"""A stock card at weighted average cost (CUMP)."""

from decimal import Decimal
from itertools import accumulate
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from pedagogy.toolbox import exact
from pedagogy.toolbox.fields import LARGEST, Quantities, Quantity, ToolChoice, amount
from pedagogy.toolbox.tool import tool
from pedagogy.toolbox.working import NoAnswerError, Working, money, to_the_cent

Values = list[Decimal]


class StockMovement(NamedTuple):
    label: str
    units: Decimal  # Negative for an issue.
    cost: Decimal = Decimal(0)  # An entry's, with its calculation.
    terms: str = ""


@tool(
    "cump",
    gettext_lazy("Fiche de stock au CUMP"),
    gettext_lazy("Valoriser les sorties et le stock final au coût unitaire moyen pondéré."),
    units=Quantity(
        gettext_lazy("Stock initial, en quantités"), "500", known="stock_units", default="0"
    ),
    value=amount(
        gettext_lazy("Valeur totale de ce stock"), "1 200", known="stock_value", default="0"
    ),
    moves=Quantities(
        gettext_lazy("Mouvements, en quantités"),
        "−300 ; 100 ; −250 ; 300",
        low=-LARGEST,
        help=gettext_lazy("Dans l’ordre des dates. Une entrée est positive, une sortie négative."),
    ),
    costs=Quantities(
        gettext_lazy("Coût unitaire de chaque entrée"),
        "3,50 ; 4",
        unit="€",
        optional=True,
        help=gettext_lazy("Dans le même ordre. Une sortie n’en a pas."),
    ),
    method=ToolChoice(
        gettext_lazy("Calcul du CUMP"),
        {"entry": gettext_lazy("Après chaque entrée"), "period": gettext_lazy("En fin de période")},
    ),
)
def weighted_average_cost(
    units: Decimal, value: Decimal, moves: Values, costs: Values | None, method: str
) -> Working:
    levels = list(accumulate(moves, initial=units))
    _check(levels, value, moves, costs or [])
    w, received, issued = Working(), Decimal(0), Decimal(0)
    opening, average = value, _unit_cost(units, value) if units else "—"
    rows = [(_("Stock initial"), "", "", exact.plain(units), average, money(value))]
    for label, move, cost, terms in _card(moves, costs or [], is_periodic=method == "period"):
        if move < 0:
            change = to_the_cent(move * value / units)
            w.step(
                label,
                _("quantités sorties × CUMP, sans arrondir le CUMP"),
                f"{exact.plain(-move)} × ({exact.money(value)} ÷ {exact.plain(units)})",
                money(-change),
            )
            issued -= change
        else:
            change, average = cost, _unit_cost(units + move, value + cost)
            w.step(
                _("CUMP de la période")
                if method == "period"
                else _("CUMP après l’%(label)s") % {"label": label.lower()},
                _("(valeur du stock + valeur entrée) ÷ quantités en stock"),
                f"({exact.money(value)} + {terms}) ÷ {exact.plain(units + move)}",
                average,
            )
            received += change
        units, value = units + move, value + change
        rows.append(
            (label, exact.plain(move), money(change), exact.plain(units), average, money(value))
        )

    w.step(_("Valeur des sorties"), _("somme des sorties"), "", money(issued), key=True)
    w.step(
        _("Stock final"),
        _("stock initial + entrées − sorties"),
        f"{exact.money(opening)} + {exact.money(received)} − {exact.money(issued)}",
        money(value),
        key=True,
    )
    w.step(_("Dernier CUMP"), _("celui qui vaut pour le stock final"), "", average, key=True)
    if method == "period":
        w.say(
            _("En fin de période, toutes les entrées sont comptées avant de valoriser les sorties.")
        )
    w.table(
        _("La fiche de stock"),
        (_("Mouvement"), _("Quantités"), _("Montant"), _("En stock"), _("CUMP"), _("Valeur")),
        rows,
    )
    labels = [_("Départ"), *map(str, range(1, len(levels)))]
    w.illustrated = 1
    w.draw(_("Le stock après chaque mouvement"), "bar", labels, {_("Quantités"): levels}, "count")
    return w


def _check(levels: Values, value: Decimal, moves: Values, costs: Values) -> None:
    if value and not levels[0]:
        raise NoAnswerError(_("Le stock initial a une valeur, mais pas de quantités."))
    if (entries := sum(move > 0 for move in moves)) != len(costs):
        raise NoAnswerError(
            _(
                "Il faut un coût unitaire par entrée, soit %(entries)s, et vous en avez %(count)s. "
                "Une sortie s’écrit avec un signe moins."
            )
            % {"entries": entries, "count": len(costs)}
        )
    for number, level in enumerate(levels):
        if level < 0:
            raise NoAnswerError(
                _("Le mouvement %(number)s sort plus que le stock, qui est alors de %(levels)s.")
                % {"number": number, "levels": exact.plain(levels[number - 1])}
            )


def _card(moves: Values, costs: Values, *, is_periodic: bool) -> list[StockMovement]:
    """With one CUMP for the period, all the entries come first, as one."""
    unit_costs, entries, issues = iter(costs), list[StockMovement](), list[StockMovement]()
    card = []
    for move in moves:
        if move > 0:
            cost = next(unit_costs)
            terms = f"{exact.plain(move)} × {exact.money(cost)}"
            entries.append(
                StockMovement(
                    _("Entrée\u00a0%(count)s") % {"count": len(entries) + 1},
                    move,
                    move * cost,
                    terms,
                )
            )
            card.append(entries[-1])
        elif move < 0:
            issues.append(
                StockMovement(_("Sortie\u00a0%(count)s") % {"count": len(issues) + 1}, move)
            )
            card.append(issues[-1])
    if not (is_periodic and entries):
        return card
    __, units, values, all_terms = zip(*entries, strict=True)
    merged = StockMovement(
        _("Entrées"), sum(units, Decimal(0)), sum(values, Decimal(0)), " + ".join(all_terms)
    )
    return [merged, *issues]


def _unit_cost(units: Decimal, value: Decimal) -> str:
    return money(value / units, decimals=4)
