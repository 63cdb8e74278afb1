"""What the workshop makes, and could make."""

from decimal import Decimal

from pedagogy.toolbox.fields import Quantity, amount
from pedagogy.toolbox.tool import tool
from pedagogy.toolbox.working import NoAnswerError, Working, money, plain, rate


@tool(
    "productivite",
    "Productivité",
    "Ce que chaque personne produit, et où se perd le reste.",
    "productivity",
    launched=Quantity("Production lancée", "1 050", known="launched"),
    scrapped=Quantity("Rebuts", "50", known="scrapped", default="0"),
    headcount=Quantity("Effectif", "4", known="prev_headcount"),
    possible=Quantity("Production possible avec cet effectif", "1 250", known="labour_limit"),
    wages=amount("Charges de personnel", "12 000", optional=True),
)
def productivity(
    launched: Decimal,
    scrapped: Decimal,
    headcount: Decimal,
    possible: Decimal,
    wages: Decimal | None,
) -> Working:
    if not headcount:
        raise NoAnswerError("Sans effectif, il n’y a pas de production par personne.")
    if scrapped > launched:
        raise NoAnswerError("Les rebuts ne peuvent pas dépasser la production lancée.")
    if launched > possible:
        raise NoAnswerError("La production lancée ne peut pas dépasser la production possible.")
    w, good, idle = Working(), launched - scrapped, possible - launched
    w.step(
        "Production vendable",
        "production lancée − rebuts",
        f"{plain(launched)} − {plain(scrapped)}",
        plain(good),
    )
    w.step(
        "Productivité par personne",
        "production vendable ÷ effectif",
        f"{plain(good)} ÷ {plain(headcount)}",
        plain(good / headcount),
        key=True,
    )
    w.step(
        "Productivité possible",
        "production possible ÷ effectif",
        f"{plain(possible)} ÷ {plain(headcount)}",
        plain(possible / headcount),
        key=True,
    )
    if wages is not None and good:
        w.step(
            "Coût du travail par unité",
            "charges de personnel ÷ production vendable",
            f"{money(wages)} ÷ {plain(good)}",
            money(wages / good),
            key=True,
        )
    w.say(f"Unités perdues : {plain(idle)} par sous-activité, et {plain(scrapped)} en rebuts.")
    w.draw(
        "Ce que devient la production possible",
        "bar",
        ("Vendable", "Rebuts", "Sous-activité"),
        {"Unités": (good, scrapped, idle)},
        "count",
    )
    return w


@tool(
    "capacite",
    "Capacité et goulot",
    "Comparer la production nécessaire à ce que permettent les machines et le personnel.",
    "capacity",
    demand=Quantity("Demande à servir", "1 700", known="demand"),
    stock=Quantity("Stock disponible", "100", known="stock_units", default="0"),
    machines=Quantity("Limite des machines", "1 500", known="machine_limit"),
    labour=Quantity("Limite du personnel", "1 250", known="labour_limit"),
)
def capacity(demand: Decimal, stock: Decimal, machines: Decimal, labour: Decimal) -> Working:
    w, needed, limit = Working(), max(Decimal(0), demand - stock), min(machines, labour)
    w.step(
        "Production nécessaire",
        "demande − stock disponible",
        f"{plain(demand)} − {plain(min(stock, demand))}",
        plain(needed),
        key=True,
    )
    w.step("Capacité", "la plus basse des deux limites", "", plain(limit), key=True)
    if limit:
        w.step(
            "Taux de charge",
            "production nécessaire ÷ capacité",
            f"{plain(needed)} ÷ {plain(limit)}",
            rate(needed / limit),
            key=True,
        )
    else:
        w.say("Avec une capacité nulle, il n’y a pas de taux de charge.", "warning")
    if needed > limit:
        w.step(
            "Manque",
            "production nécessaire − capacité",
            f"{plain(needed)} − {plain(limit)}",
            plain(needed - limit),
            key=True,
        )
        short = [
            name
            for name, each in (("les machines", machines), ("le personnel", labour))
            if each < needed
        ]
        w.say(
            f"La demande ne sera pas servie en entier. Ce qui bloque : {' et '.join(short)}.",
            "warning",
        )
    else:
        w.say("L’atelier peut servir cette demande, hors rebuts.", "success")
    w.draw(
        "Le besoin et les limites",
        "bar",
        ("Nécessaire", "Machines", "Personnel"),
        {"Unités": (needed, machines, labour)},
        "count",
    )
    return w
