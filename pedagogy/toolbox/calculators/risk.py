"""Choosing when the future, or the best option, is unclear."""

from decimal import Decimal
from operator import mul

from pedagogy.toolbox import exact
from pedagogy.toolbox.calculators.common import FIXED_COSTS, PRICE, UNIT_COST, VOLUME, unit_margin
from pedagogy.toolbox.fields import LARGEST, Names, Quantities, Quantity, percentage
from pedagogy.toolbox.tool import tool
from pedagogy.toolbox.working import NoAnswerError, Working, leaders, money, plain, rate

Values = list[Decimal]


@tool(
    "sensibilite",
    "Analyse de sensibilité",
    "Dégrader une hypothèse à la fois, pour trouver celle qui pèse le plus.",
    "sensitivity",
    price=PRICE,
    unit_cost=UNIT_COST,
    volume=VOLUME,
    fixed_costs=FIXED_COSTS,
    change=percentage("Dégradation testée", "5"),
)
def sensitivity(
    price: Decimal, unit_cost: Decimal, volume: Decimal, fixed_costs: Decimal, change: Decimal
) -> Working:
    w = Working()
    margin = unit_margin(w, price, unit_cost)
    result = margin * volume - fixed_costs
    w.step(
        "Résultat central",
        "marge unitaire × quantités − charges fixes",
        f"{exact.money(margin)} × {exact.plain(volume)} − {exact.money(fixed_costs)}",
        money(result),
        key=True,
    )
    stakes = {
        "Prix en baisse": ("chiffre d’affaires", price * volume),
        "Coût variable en hausse": ("charges variables", unit_cost * volume),
        "Quantités en baisse": ("marge sur coût variable", margin * volume),
        "Charges fixes en hausse": ("charges fixes", fixed_costs),
    }
    results, rows = {"Central": result}, []
    worst = leaders({name: stake for name, (_, stake) in stakes.items()})
    for name, (base, stake) in stakes.items():
        results[name] = after = result - change * stake
        w.step(
            f"Résultat, {name.lower()}",
            f"résultat central − dégradation × {base}",
            f"{exact.money(result)} − {exact.rate(change)} × {exact.money(stake)}",
            money(after),
            key=name in worst,
        )
        tipping = rate(result / stake) if stake > 0 and result >= 0 else "—"
        rows.append((name, money(after - result, signed=True), tipping))
    w.say(f"Ce qui pèse le plus : {' et '.join(worst).lower()}.")
    if result < 0:
        w.say("Le résultat central est déjà une perte.", "warning")
    w.table(
        "Une donnée à la fois", ("Hypothèse", "Effet", "Dégradation qui annule le résultat"), rows
    )
    w.draw(
        "Le résultat, selon la donnée dégradée",
        "bar",
        ("Aucune", "Prix", "Coût", "Volume", "Fixes"),
        {"Résultat": results.values()},
    )
    return w


@tool(
    "scenarios",
    "Méthode des scénarios",
    "Éprouver un même plan dans trois avenirs.",
    "scenarios",
    price=PRICE,
    unit_cost=UNIT_COST,
    fixed_costs=FIXED_COSTS,
    available=Quantity(
        "Quantités disponibles", "1 000", help="Tout ce que vous pouvez livrer, stock compris."
    ),
    low=Quantity("Demande défavorable", "700"),
    central=Quantity("Demande centrale", "1 000", known="demand"),
    high=Quantity("Demande favorable", "1 300"),
)
def scenarios(
    price: Decimal,
    unit_cost: Decimal,
    fixed_costs: Decimal,
    available: Decimal,
    low: Decimal,
    central: Decimal,
    high: Decimal,
) -> Working:
    w, results, rows = Working(), {}, []
    margin = unit_margin(w, price, unit_cost)
    for name, demand in {"Défavorable": low, "Central": central, "Favorable": high}.items():
        sold = min(demand, available)
        results[name] = result = sold * margin - fixed_costs
        w.step(
            f"Résultat {name.lower()}",
            "demande livrable × marge unitaire − charges fixes",
            f"{exact.plain(sold)} × {exact.money(margin)} − {exact.money(fixed_costs)}",
            money(result),
            key=True,
        )
        rows.append((name, *map(plain, (sold, available - sold, demand - sold))))
    if (worst := min(results.values())) < 0:
        w.say(
            f"Dans le pire cas, ce plan perd {money(-worst)}. Pouvez-vous le supporter ?", "warning"
        )
    else:
        w.say("Ce plan ne perd d’argent dans aucun des trois scénarios.", "success")
    w.table("Les quantités", ("Scénario", "Ventes", "Invendus", "Ventes manquées"), rows)
    w.draw("Le résultat, selon le scénario", "bar", results, {"Résultat": results.values()})
    return w


@tool(
    "arbre-de-decision",
    "Arbre de décision",
    "Comparer des choix par leur espérance, sans oublier leur pire issue.",
    "decision_tree",
    outcomes_a=Quantities(
        "Choix A : montant de chaque issue",
        "−10 000 ; 0",
        unit="€",
        low=-LARGEST,
        help="Un coût est négatif.",
    ),
    chances_a=Quantities("Choix A : probabilités", "20 ; 80", unit="%", high=100),
    outcomes_b=Quantities(
        "Choix B : montant de chaque issue", "−10 800 ; −800", unit="€", low=-LARGEST
    ),
    chances_b=Quantities("Choix B : probabilités", "5 ; 95", unit="%", high=100),
    outcomes_c=Quantities(
        "Choix C : montant de chaque issue", unit="€", low=-LARGEST, optional=True
    ),
    chances_c=Quantities("Choix C : probabilités", unit="%", high=100, optional=True),
    cash=Quantity("Trésorerie disponible", unit="€", low=-LARGEST, known="net_cash", optional=True),
)
def decision_tree(cash: Decimal | None, **lists: Values | None) -> Working:
    w, means, worst, rows = Working(), {}, {}, []
    for letter in "abc":
        name = f"Choix {letter.upper()}"
        outcomes, chances = lists[f"outcomes_{letter}"] or [], lists[f"chances_{letter}"] or []
        if len(outcomes) != len(chances):
            raise NoAnswerError(f"{name} : il faut une probabilité par issue.")
        if not outcomes:
            continue
        if sum(chances) != 1:
            raise NoAnswerError(
                f"{name} : les probabilités font {rate(sum(chances), 6)}, et non 100 %."
            )
        branches = list(zip(chances, outcomes, strict=True))
        means[name] = sum((chance * outcome for chance, outcome in branches), Decimal(0))
        worst[name] = min(outcome for chance, outcome in branches if chance)
        w.step(
            f"Espérance du choix {letter.upper()}",
            "somme des (probabilité × montant)",
            " + ".join(f"{exact.rate(p)} × {exact.money(x)}" for p, x in branches),
            money(means[name]),
            key=True,
        )
        rows += [(f"{name}, issue {n}", rate(p), money(x)) for n, (p, x) in enumerate(branches, 1)]
    w.say(f"Meilleure espérance : {' et '.join(leaders(means))}.")
    for name, outcome in worst.items():
        if cash is not None and outcome < 0 and cash + outcome < 0:
            w.say(f"{name} : sa pire issue, {money(outcome)}, dépasse votre trésorerie.", "warning")
    w.table("Les branches", ("Branche", "Probabilité", "Montant"), rows)
    w.draw(
        "En moyenne, et au pire",
        "bar",
        means,
        {"Espérance": means.values(), "Pire issue": worst.values()},
    )
    return w


@tool(
    "matrice-multicritere",
    "Matrice multicritère",
    "Noter des options sur plusieurs critères, pondérés selon vos priorités.",
    "weighted_criteria",
    criteria=Names("Critères", "Prix ; Qualité ; RSE"),
    weights=Quantities(
        "Poids", "50 ; 30 ; 20", help="Des pourcentages, ou des coefficients.", unit="%"
    ),
    marks_a=Quantities("Notes de l’option A", "16 ; 10 ; 8", help="Toutes sur la même échelle."),
    marks_b=Quantities("Notes de l’option B", "12 ; 15 ; 16", optional=True),
    marks_c=Quantities("Notes de l’option C", optional=True),
)
def weighted_criteria(criteria: list[str], weights: Values, **marks: Values | None) -> Working:
    options = {f"Option {key[-1].upper()}": each for key, each in marks.items() if each}
    for name, values in {"Poids": weights, **options}.items():
        if len(values) != len(criteria):
            raise NoAnswerError(
                f"{name} : il faut une valeur par critère, soit {len(criteria)}, et vous en avez "
                f"{len(values)}."
            )
    if not (total := sum(weights)):
        raise NoAnswerError("Tous les poids sont nuls : aucun critère ne compte.")
    w, shares, scores = Working(), [weight / total for weight in weights], {}
    for name, values in options.items():
        scores[name] = sum(m * weight for m, weight in zip(values, weights, strict=True)) / total
        w.step(
            name,
            "somme des (note × poids)",
            _weighted(values, shares),
            plain(scores[name]),
            key=True,
        )
    if len(scores) > 1:
        w.say(
            f"En tête : {' et '.join(leaders(scores))}. Le classement résiste-t-il à d’autres "
            "poids ?"
        )
    if total != 1:
        w.say(f"Les poids font {exact.plain(total * 100)} : ils ont été ramenés à 100 %.")
    rows = zip(criteria, shares, *options.values(), strict=True)
    w.table(
        "La matrice",
        ("Critère", "Poids", *options),
        ([name, rate(share), *map(plain, row)] for name, share, *row in rows),
    )
    w.draw("La note globale", "bar", scores, {"Note": scores.values()}, "number")
    return w


def _weighted(marks: Values, shares: Values) -> str:
    shares = exact.shortened(lambda *each: plain(sum(map(mul, marks, each))), *shares, least=4)
    terms = zip(marks, shares, strict=True)
    return " + ".join(f"{exact.plain(mark)} × {exact.rate(share)}" for mark, share in terms)
