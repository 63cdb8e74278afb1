"""How volume makes the result."""

from decimal import Decimal
from math import ceil

from arena.engine import breakeven
from arena.engine.calendar import YEAR
from arena.engine.money import in_euros
from pedagogy.toolbox.benches.common import FIXED_COSTS, PRICE, UNIT_COST, VOLUME, unit_margin
from pedagogy.toolbox.fields import Quantity, amount, balance
from pedagogy.toolbox.tool import tool
from pedagogy.toolbox.working import NoAnswerError, Working, cents, money, plain, rate


@tool(
    "seuil-de-rentabilite",
    "Seuil de rentabilité",
    "Les ventes qui couvrent toutes les charges, le point mort et la marge de sécurité.",
    "break_even",
    revenue=amount("Chiffre d’affaires", "375 000", known="revenue"),
    variable_costs=amount("Charges variables", "281 250", known="variable_costs"),
    fixed_costs=amount("Charges fixes", "62 500", known="fixed_costs"),
    price=amount(
        "Prix de vente",
        known="revenue / sold",
        optional=True,
        help="Pour obtenir le seuil en quantités.",
    ),
    days=Quantity(
        "Durée de la période", unit="jours", known="days", default=str(YEAR), low=1, whole=True
    ),
)
def break_even(
    revenue: Decimal,
    variable_costs: Decimal,
    fixed_costs: Decimal,
    price: Decimal | None,
    days: Decimal,
) -> Working:
    if not cents(revenue):
        raise NoAnswerError(
            "Sans chiffre d’affaires, il n’y a ni taux de marge ni seuil de rentabilité."
        )
    margin = revenue - variable_costs
    found = breakeven.break_even(
        cents(revenue), cents(variable_costs), cents(fixed_costs), 0, int(days)
    )
    if not found:
        raise NoAnswerError(
            f"La marge sur coût variable est négative ou nulle ({money(margin)}) : aucun volume "
            "ne couvre les charges fixes. Il n’y a pas de seuil de rentabilité."
        )
    w, share, threshold = Working(), margin / revenue, in_euros(found.revenue)
    result, safety = margin - fixed_costs, revenue - threshold
    w.step(
        "Marge sur coût variable",
        "chiffre d’affaires − charges variables",
        f"{money(revenue)} − {money(variable_costs)}",
        money(margin),
    )
    w.step(
        "Taux de marge sur coût variable",
        "marge ÷ chiffre d’affaires",
        f"{money(margin)} ÷ {money(revenue)}",
        rate(share),
    )
    w.step(
        "Seuil de rentabilité",
        "charges fixes ÷ taux de marge sur coût variable",
        f"{money(fixed_costs)} ÷ {rate(share, 4)}",
        money(threshold),
        key=True,
    )
    if price:
        w.step(
            "Seuil en quantités",
            "seuil ÷ prix, arrondi à l’entier supérieur",
            f"{money(threshold)} ÷ {money(price)}",
            plain(ceil(threshold / price)),
            key=True,
        )
    elif price is not None:
        w.say("À un prix nul, le seuil ne se traduit pas en quantités.", "warning")
    if result >= 0:
        w.step(
            "Point mort",
            "seuil ÷ chiffre d’affaires × durée, si les ventes sont régulières",
            f"{money(threshold)} ÷ {money(revenue)} × {plain(days)}",
            f"jour {plain(found.day)} sur {plain(days)}",
            key=True,
        )
        w.say(
            f"Le seuil est atteint. Les ventes peuvent baisser de {rate(safety / revenue)} avant "
            "la première perte.",
            "success",
        )
    else:
        w.say(
            f"Il manque {money(-safety)} de ventes pour atteindre le seuil : il n’y a pas de point "
            "mort dans la période.",
            "warning",
        )
    w.step(
        "Marge de sécurité",
        "chiffre d’affaires − seuil",
        f"{money(revenue)} − {money(threshold)}",
        money(safety),
        key=True,
    )
    w.step(
        "Résultat",
        "marge sur coût variable − charges fixes",
        f"{money(margin)} − {money(fixed_costs)}",
        money(result),
        key=not price,
    )
    sales = _around(threshold or revenue)
    w.draw(
        "Marge et charges fixes, selon le chiffre d’affaires",
        "line",
        (money(each) for each in sales),
        {
            "Marge sur coût variable": [each * share for each in sales],
            "Charges fixes": [fixed_costs] * len(sales),
        },
    )
    return w


@tool(
    "cout-volume-profit",
    "Coût-volume-profit",
    "Le résultat d’un plan, son prix d’équilibre et le volume qu’exige un objectif.",
    "cost_volume_profit",
    price=PRICE,
    unit_cost=UNIT_COST,
    fixed_costs=FIXED_COSTS,
    volume=VOLUME,
    target=balance("Résultat visé", "8 000", optional=True),
)
def cost_volume_profit(
    price: Decimal,
    unit_cost: Decimal,
    fixed_costs: Decimal,
    volume: Decimal,
    target: Decimal | None,
) -> Working:
    w = Working()
    margin = unit_margin(w, price, unit_cost)
    result = margin * volume - fixed_costs
    w.step(
        "Résultat",
        "marge unitaire × quantités − charges fixes",
        f"{money(margin)} × {plain(volume)} − {money(fixed_costs)}",
        money(result),
        key=True,
    )
    w.judge(
        f"Si les clients achètent ces quantités, le résultat est de {money(result)}.",
        is_good=result >= 0,
    )
    if volume:
        w.step(
            "Prix d’équilibre",
            "coût variable unitaire + charges fixes ÷ quantités",
            f"{money(unit_cost)} + {money(fixed_costs)} ÷ {plain(volume)}",
            money(unit_cost + fixed_costs / volume),
            key=True,
        )
    if margin > 0:
        w.step(
            "Seuil en quantités",
            "charges fixes ÷ marge unitaire",
            f"{money(fixed_costs)} ÷ {money(margin)}",
            plain(ceil(fixed_costs / margin)),
            key=True,
        )
        if target is not None:
            w.step(
                "Quantités pour le résultat visé",
                "(charges fixes + résultat visé) ÷ marge unitaire",
                f"({money(fixed_costs)} + {money(target)}) ÷ {money(margin)}",
                plain(max(0, ceil((fixed_costs + target) / margin))),
                key=True,
            )
    else:
        w.say(
            "La marge unitaire est négative ou nulle : vendre plus ne couvrira jamais les charges "
            "fixes.",
            "warning",
        )
    volumes = _around(volume or Decimal(100))
    w.draw(
        "Ventes et charges, selon les quantités",
        "line",
        (plain(each) for each in volumes),
        {
            "Chiffre d’affaires": [price * each for each in volumes],
            "Charges totales": [fixed_costs + unit_cost * each for each in volumes],
        },
    )
    return w


def _around(middle: Decimal) -> list[Decimal]:
    return [middle * half / 2 for half in range(5)]
