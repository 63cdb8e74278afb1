"""What a decision adds to costs."""

from decimal import Decimal

from pedagogy.toolbox import exact
from pedagogy.toolbox.calculators.common import PRICE, UNIT_COST, VOLUME, unit_margin
from pedagogy.toolbox.fields import Quantity, amount
from pedagogy.toolbox.tool import tool
from pedagogy.toolbox.working import NoAnswerError, Working, money


@tool(
    "analyse-marginale",
    "Analyse marginale",
    "Ce que coûtent et rapportent quelques ventes de plus, loin des moyennes.",
    "marginal_analysis",
    volume=VOLUME,
    total_cost=amount(
        "Coût total de ces quantités", "45 000", known="variable_costs + fixed_costs"
    ),
    extra=Quantity("Quantités en plus", "100"),
    unit_cost=UNIT_COST,
    extra_fixed=amount("Charges fixes en plus", default="0", help="Si l’on franchit un palier."),
    price=amount("Prix des ventes en plus", "38", known=PRICE.known),
)
def marginal_analysis(
    volume: Decimal,
    total_cost: Decimal,
    extra: Decimal,
    unit_cost: Decimal,
    extra_fixed: Decimal,
    price: Decimal,
) -> Working:
    if not extra:
        raise NoAnswerError("Sans quantité en plus, il n’y a pas de coût marginal à calculer.")
    w, added = Working(), extra * unit_cost + extra_fixed
    marginal, gain = added / extra, price * extra - added
    bars = {"Coût marginal": marginal, "Prix": price}
    if volume:
        bars = {"Coût moyen": total_cost / volume} | bars
        w.step(
            "Coût moyen actuel",
            "coût total ÷ quantités",
            f"{exact.money(total_cost)} ÷ {exact.plain(volume)}",
            money(total_cost / volume),
            key=True,
        )
    w.step(
        "Coût ajouté",
        "quantités en plus × coût variable unitaire + charges fixes en plus",
        f"{exact.plain(extra)} × {exact.money(unit_cost)} + {exact.money(extra_fixed)}",
        money(added),
    )
    w.step(
        "Coût marginal",
        "coût ajouté ÷ quantités en plus",
        f"{exact.money(added)} ÷ {exact.plain(extra)}",
        money(marginal),
        key=True,
    )
    w.step(
        "Gain marginal",
        "recette ajoutée − coût ajouté",
        f"{exact.plain(extra)} × {exact.money(price)} − {exact.money(added)}",
        money(gain),
        key=True,
    )
    w.judge(
        f"Ces ventes font varier le résultat de {money(gain, signed=True)}. Le coût moyen n’entre "
        "pas dans ce calcul.",
        is_good=gain >= 0,
    )
    w.draw("Montants unitaires", "bar", bars, {"Montant": bars.values()}, "price")
    return w


@tool(
    "couts-pertinents",
    "Coûts pertinents",
    "Accepter ou refuser une commande, en ne comptant que ce qui change.",
    "relevant_costs",
    lot=Quantity("Quantités commandées", "200"),
    offer=amount("Prix offert", "38"),
    unit_cost=UNIT_COST,
    price=amount("Prix des ventes ordinaires", PRICE.example, known=PRICE.known),
    displaced=Quantity(
        "Ventes ordinaires évincées",
        "100",
        default="0",
        help="Celles que vous ne pourriez plus livrer.",
    ),
    own_costs=amount("Frais propres à la commande", default="0"),
)
def relevant_costs(
    lot: Decimal,
    offer: Decimal,
    unit_cost: Decimal,
    price: Decimal,
    displaced: Decimal,
    own_costs: Decimal,
) -> Working:
    if not lot:
        raise NoAnswerError("Une commande vide ne change rien : il n’y a pas de choix à faire.")
    w = Working()
    margin = unit_margin(w, price, unit_cost)
    income, added, forgone = lot * offer, lot * unit_cost + own_costs, displaced * margin
    gain = income - added - forgone
    w.step(
        "Recettes ajoutées",
        "quantités × prix offert",
        f"{exact.plain(lot)} × {exact.money(offer)}",
        money(income),
    )
    w.step(
        "Coûts ajoutés",
        "quantités × coût variable unitaire + frais propres",
        f"{exact.plain(lot)} × {exact.money(unit_cost)} + {exact.money(own_costs)}",
        money(added),
    )
    w.step(
        "Coût d’opportunité",
        "ventes évincées × marge unitaire",
        f"{exact.plain(displaced)} × {exact.money(margin)}",
        money(forgone),
        key=True,
    )
    w.step(
        "Gain de la commande",
        "recettes ajoutées − coûts ajoutés − coût d’opportunité",
        f"{exact.money(income)} − {exact.money(added)} − {exact.money(forgone)}",
        money(gain),
        key=True,
    )
    w.step(
        "Prix plancher",
        "(coûts ajoutés + coût d’opportunité) ÷ quantités",
        f"({exact.money(added)} + {exact.money(forgone)}) ÷ {exact.plain(lot)}",
        money((added + forgone) / lot),
        key=True,
    )
    w.judge(
        f"Accepter fait varier le résultat de {money(gain, signed=True)}. Les charges fixes, dues "
        "dans les deux cas, restent hors du calcul.",
        is_good=gain >= 0,
    )
    w.draw(
        "Ce que la commande change",
        "bar",
        ("Recettes", "Coûts", "Marge sacrifiée", "Gain"),
        {"Montant": (income, -added, -forgone, gain)},
    )
    return w
