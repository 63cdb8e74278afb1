"""What a decision adds to costs, and why costs and sales missed their budget."""

from decimal import Decimal

from pedagogy.toolbox.benches.common import PRICE, UNIT_COST, VOLUME, unit_margin
from pedagogy.toolbox.fields import Choice, Quantity, amount
from pedagogy.toolbox.tool import tool
from pedagogy.toolbox.working import NoAnswerError, Working, money, plain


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
            f"{money(total_cost)} ÷ {plain(volume)}",
            money(total_cost / volume),
            key=True,
        )
    w.step(
        "Coût ajouté",
        "quantités en plus × coût variable unitaire + charges fixes en plus",
        f"{plain(extra)} × {money(unit_cost)} + {money(extra_fixed)}",
        money(added),
    )
    w.step(
        "Coût marginal",
        "coût ajouté ÷ quantités en plus",
        f"{money(added)} ÷ {plain(extra)}",
        money(marginal),
        key=True,
    )
    w.step(
        "Gain marginal",
        "recette ajoutée − coût ajouté",
        f"{plain(extra)} × {money(price)} − {money(added)}",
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
        f"{plain(lot)} × {money(offer)}",
        money(income),
    )
    w.step(
        "Coûts ajoutés",
        "quantités × coût variable unitaire + frais propres",
        f"{plain(lot)} × {money(unit_cost)} + {money(own_costs)}",
        money(added),
    )
    w.step(
        "Coût d’opportunité",
        "ventes évincées × marge unitaire",
        f"{plain(displaced)} × {money(margin)}",
        money(forgone),
        key=True,
    )
    w.step(
        "Gain de la commande",
        "recettes ajoutées − coûts ajoutés − coût d’opportunité",
        f"{money(income)} − {money(added)} − {money(forgone)}",
        money(gain),
        key=True,
    )
    w.step(
        "Prix plancher",
        "(coûts ajoutés + coût d’opportunité) ÷ quantités",
        f"({money(added)} + {money(forgone)}) ÷ {plain(lot)}",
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


@tool(
    "ecarts",
    "Analyse des écarts",
    "Partager l’écart entre le prévu et le réalisé : les quantités, puis le prix.",
    "variances",
    kind=Choice("Écart sur", {"sales": "Des ventes", "costs": "Une charge"}),
    planned_volume=Quantity("Quantités prévues", "1 000", known="expected_sales"),
    planned_price=amount("Prix prévu", "50"),
    volume=Quantity("Quantités réelles", "1 100", known="demand - unmet"),
    price=amount("Prix réel", "47", known="price"),
)
def variances(
    kind: str, planned_volume: Decimal, planned_price: Decimal, volume: Decimal, price: Decimal
) -> Working:
    on_volume, on_price = (
        (volume - planned_volume) * planned_price,
        (price - planned_price) * volume,
    )
    w, total = Working(), on_volume + on_price
    w.step(
        "Écart total",
        "réalisé − prévu",
        f"{plain(volume)} × {money(price)} − {plain(planned_volume)} × {money(planned_price)}",
        money(total, signed=True),
        key=True,
    )
    w.step(
        "Écart sur quantités",
        "(quantités réelles − quantités prévues) × prix prévu",
        f"({plain(volume)} − {plain(planned_volume)}) × {money(planned_price)}",
        money(on_volume, signed=True),
        key=True,
    )
    w.step(
        "Écart sur prix",
        "(prix réel − prix prévu) × quantités réelles",
        f"({money(price)} − {money(planned_price)}) × {plain(volume)}",
        money(on_price, signed=True),
        key=True,
    )
    gaps = {"sur quantités": on_volume, "sur prix": on_price, "total": total}
    for name, gap in gaps.items():
        is_good = (gap > 0) == (kind == "sales")
        if gap:
            w.judge(
                f"L’écart {name} est {'favorable' if is_good else 'défavorable'}.", is_good=is_good
            )
    w.draw("Les écarts", "bar", (name.capitalize() for name in gaps), {"Écart": gaps.values()})
    return w
