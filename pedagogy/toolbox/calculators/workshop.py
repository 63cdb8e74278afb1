"""What a company supplies, and could supply."""

from decimal import Decimal

from pedagogy.toolbox import exact
from pedagogy.toolbox.fields import Quantity, amount
from pedagogy.toolbox.tool import tool
from pedagogy.toolbox.working import NoAnswerError, Working, money, plain, rate


@tool(
    "productivite",
    "Productivité",
    "Ce que chaque personne fournit, et où se perd le reste.",
    "productivity",
    launched=Quantity("Volume traité", "1 050", known="launched"),
    scrapped=Quantity("Dont pertes et défauts", "50", known="scrapped", default="0"),
    headcount=Quantity("Effectif", "4", known="prev_headcount"),
    possible=Quantity("Volume possible avec cet effectif", "1 250", known="labour_limit"),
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
        raise NoAnswerError("Sans effectif, il n’y a pas de volume par personne.")
    if scrapped > launched:
        raise NoAnswerError("Les pertes ne peuvent pas dépasser le volume traité.")
    if launched > possible:
        raise NoAnswerError("Le volume traité ne peut pas dépasser le volume possible.")
    w, good, idle = Working(), launched - scrapped, possible - launched
    w.step(
        "Volume vendable",
        "volume traité − pertes",
        f"{exact.plain(launched)} − {exact.plain(scrapped)}",
        plain(good),
    )
    w.step(
        "Productivité par personne",
        "volume vendable ÷ effectif",
        f"{exact.plain(good)} ÷ {exact.plain(headcount)}",
        plain(good / headcount),
        key=True,
    )
    w.step(
        "Productivité possible",
        "volume possible ÷ effectif",
        f"{exact.plain(possible)} ÷ {exact.plain(headcount)}",
        plain(possible / headcount),
        key=True,
    )
    if wages is not None and good:
        w.step(
            "Coût unitaire du travail",
            "charges de personnel ÷ volume vendable",
            f"{exact.money(wages)} ÷ {exact.plain(good)}",
            money(wages / good),
            key=True,
        )
    w.say(f"Volume perdu : {plain(idle)} par sous-activité, et {plain(scrapped)} en défauts.")
    w.draw(
        "Ce que devient le volume possible",
        "bar",
        ("Vendable", "Pertes", "Sous-activité"),
        {"Quantités": (good, scrapped, idle)},
        "count",
    )
    return w


@tool(
    "capacite",
    "Capacité et goulot",
    "Comparer le volume nécessaire à ce que permettent les équipements et le personnel.",
    "capacity",
    demand=Quantity("Demande à servir", "1 700", known="demand"),
    stock=Quantity("Stock disponible", "100", known="stock_units", default="0"),
    machines=Quantity("Limite des équipements", "1 500", known="machine_limit"),
    labour=Quantity("Limite du personnel", "1 250", known="labour_limit"),
)
def capacity(demand: Decimal, stock: Decimal, machines: Decimal, labour: Decimal) -> Working:
    w, needed, limit = Working(), max(Decimal(0), demand - stock), min(machines, labour)
    w.step(
        "Volume nécessaire",
        "demande − stock disponible",
        f"{exact.plain(demand)} − {exact.plain(min(stock, demand))}",
        plain(needed),
        key=True,
    )
    w.step("Capacité", "la plus basse des deux limites", "", plain(limit), key=True)
    if limit:
        w.step(
            "Taux de charge",
            "volume nécessaire ÷ capacité",
            f"{exact.plain(needed)} ÷ {exact.plain(limit)}",
            rate(needed / limit),
            key=True,
        )
    else:
        w.say("Avec une capacité nulle, il n’y a pas de taux de charge.", "warning")
    if needed > limit:
        w.step(
            "Manque",
            "volume nécessaire − capacité",
            f"{exact.plain(needed)} − {exact.plain(limit)}",
            plain(needed - limit),
            key=True,
        )
        short = [
            name
            for name, each in (("les équipements", machines), ("le personnel", labour))
            if each < needed
        ]
        w.say(
            f"La demande ne sera pas servie en entier. Ce qui bloque : {' et '.join(short)}.",
            "warning",
        )
    else:
        w.say("La capacité suffit à servir cette demande, hors pertes.", "success")
    w.draw(
        "Le besoin et les limites",
        "bar",
        ("Nécessaire", "Équipements", "Personnel"),
        {"Quantités": (needed, machines, labour)},
        "count",
    )
    return w
