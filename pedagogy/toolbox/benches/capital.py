"""What capital earns."""

from decimal import Decimal
from itertools import accumulate, pairwise
from math import isnan

from pedagogy.toolbox import working
from pedagogy.toolbox.fields import LARGEST, Quantities, amount, balance, percentage
from pedagogy.toolbox.tool import tool
from pedagogy.toolbox.working import NoAnswerError, Working, money, plain

HALF_A_CENT = Decimal("0.005")


@tool(
    "van-tri",
    "VAN et TRI",
    "Ce qu’un investissement crée de richesse, et le taux qu’il rapporte.",
    "npv",
    "irr",
    rate=percentage("Taux d’actualisation", "8", known="loan_rate", low=-99, high=1000),
    flows=Quantities(
        "Flux de trésorerie",
        "−40 000 ; 5 000 ; 8 000 ; 12 000 ; 30 000",
        unit="€",
        low=-LARGEST,
        known="-machine_cost",
        help="D’abord l’investissement, négatif, puis un flux par année.",
    ),
)
def npv_irr(rate: Decimal, flows: list[Decimal]) -> Working:
    import numpy_financial  # NumPy would cost every web process its memory and start-up time.

    if len(flows) < 2:
        raise NoAnswerError(
            "Après l’investissement, ajoutez au moins un flux. Séparez-les par des "
            "points-virgules, ou écrivez-en un par ligne."
        )
    floats = [float(flow) for flow in flows]

    def npv(at: float) -> float:
        return float(numpy_financial.npv(at, floats))

    w, value = Working(), npv(float(rate))
    present = [flow / (1 + rate) ** year for year, flow in enumerate(flows)]
    totals = list(accumulate(present))
    w.step(
        "Flux actualisés",
        "somme des flux ÷ (1 + taux)ⁿ, pour chaque année n",
        " + ".join(map(money, present[1:])),
        money(sum(present[1:])),
    )
    w.step(
        "VAN",
        "flux de départ, non actualisé + flux actualisés",
        f"{money(flows[0])} + {money(sum(present[1:]))}",
        money(value),
        key=True,
    )
    is_good = round(value, 2) >= 0
    w.judge(
        f"À {working.rate(rate)}, le projet {'crée' if is_good else 'détruit'} {money(abs(value))} "
        "de valeur.",
        is_good=is_good,
    )

    turns = sum(a != b for a, b in pairwise(flow > 0 for flow in flows if flow))
    irr = float(numpy_financial.irr(floats)) if turns else None
    if irr is None:
        w.say(
            "Il n’y a pas de TRI : il faut au moins un flux négatif et un flux positif.", "warning"
        )
    elif isnan(irr):
        w.say("Il n’y a pas de TRI : aucun taux n’annule la VAN de ces flux.", "warning")
    else:
        w.step("TRI", "le taux qui annule la VAN", "", working.rate(irr, 3), key=True)
        if turns > 1:
            w.say(
                "Les flux changent plusieurs fois de signe : il peut exister d’autres TRI que "
                "celui-ci, le plus proche de zéro. Fiez-vous à la VAN.",
                "warning",
            )
    owing = [year for year, total in enumerate(totals) if total <= -HALF_A_CENT]
    if owing and is_good and owing[-1] + 1 < len(flows):
        w.step(
            "Récupération de la mise",
            "l’année où le cumul actualisé cesse d’être négatif",
            "",
            f"année {owing[-1] + 1}",
            key=True,
        )
    rows = enumerate(zip(flows, present, totals, strict=True))
    w.table(
        "Année par année",
        ("Année", "Flux", "Flux actualisé", "Cumul"),
        ([str(year), *map(money, row)] for year, row in rows),
    )
    w.draw(
        "Le cumul des flux, année par année",
        "line",
        map(str, range(len(flows))),
        {"Actualisés": totals, "Non actualisés": accumulate(flows)},
    )
    return w


@tool(
    "rentabilite",
    "Rentabilité et effet de levier",
    "Ce que rapportent les capitaux engagés, et ce que la dette y change pour les associés.",
    "return",
    revenue=amount("Chiffre d’affaires annuel", "500 000", known="revenue * rounds_a_year"),
    result=balance(
        "Résultat d’exploitation annuel", "15 000", known="operating_result * rounds_a_year"
    ),
    equity=balance("Capitaux propres", "60 000", known="equity"),
    debt=amount("Dettes financières", "40 000", known="debt"),
    interest=percentage("Taux d’intérêt", "6", known="loan_rate"),
)
def returns(
    revenue: Decimal, result: Decimal, equity: Decimal, debt: Decimal, interest: Decimal
) -> Working:
    if equity <= 0:
        raise NoAnswerError(
            "Avec des capitaux propres nuls ou négatifs, la rentabilité financière n’a pas de "
            "sens : les associés ont déjà perdu leur mise."
        )
    w, capital, rate = Working(), equity + debt, working.rate
    economic = result / capital
    leverage = (economic - interest) * debt / equity
    w.step(
        "Capitaux engagés",
        "capitaux propres + dettes financières",
        f"{money(equity)} + {money(debt)}",
        money(capital),
    )
    if revenue:
        w.step(
            "Profitabilité d’exploitation",
            "résultat d’exploitation ÷ chiffre d’affaires",
            f"{money(result)} ÷ {money(revenue)}",
            rate(result / revenue),
        )
        w.step(
            "Rotation des capitaux",
            "chiffre d’affaires ÷ capitaux engagés",
            f"{money(revenue)} ÷ {money(capital)}",
            plain(revenue / capital),
        )
    w.step(
        "Rentabilité économique",
        "résultat d’exploitation ÷ capitaux engagés",
        f"{money(result)} ÷ {money(capital)}",
        rate(economic),
        key=True,
    )
    w.step(
        "Effet de levier",
        "(rentabilité économique − taux d’intérêt) × dettes ÷ capitaux propres",
        f"({rate(economic)} − {rate(interest)}) × {money(debt)} ÷ {money(equity)}",
        rate(leverage, signed=True),
        key=True,
    )
    w.step(
        "Rentabilité financière avant impôt",
        "rentabilité économique + effet de levier",
        f"{rate(economic)} + {rate(leverage)}",
        rate(economic + leverage),
        key=True,
    )
    if leverage > 0:
        w.say(
            "Les capitaux rapportent plus que la dette ne coûte : elle enrichit les associés.",
            "success",
        )
    elif leverage < 0:
        w.say(
            "La dette coûte plus que les capitaux ne rapportent : c’est l’effet de massue.",
            "warning",
        )
    w.draw(
        "Les taux comparés",
        "bar",
        ("Intérêt", "Économique", "Financière"),
        {"Taux": (interest, economic, economic + leverage)},
        "percent",
    )
    return w
