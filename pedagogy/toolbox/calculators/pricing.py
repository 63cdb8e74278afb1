"""Choosing a price."""

from decimal import Decimal
from itertools import accumulate

from pedagogy.toolbox import exact
from pedagogy.toolbox.calculators.common import PRICE, UNIT_COST, VOLUME, unit_margin
from pedagogy.toolbox.fields import Quantities, Quantity, amount
from pedagogy.toolbox.tool import tool
from pedagogy.toolbox.working import NoAnswerError, Working, leaders, money, plain, rate


@tool(
    "elasticite",
    "Élasticité-prix",
    "Ce qu’un changement de prix fait à la demande, puis à la marge.",
    "elasticity",
    price=amount("Prix de vente", PRICE.example, known="price"),
    unit_cost=UNIT_COST,
    demand=Quantity("Demande à ce prix", VOLUME.example, known="demand"),
    elasticity=Quantity(
        "Élasticité", "−2", low=-100, high=100, help="Négative si une hausse de prix fait fuir."
    ),
    new_price=amount("Nouveau prix", "45"),
)
def elasticity(
    price: Decimal, unit_cost: Decimal, demand: Decimal, elasticity: Decimal, new_price: Decimal
) -> Working:
    if not price:
        raise NoAnswerError("Une variation en pourcentage ne se calcule pas depuis un prix nul.")
    change = new_price / price - 1
    new_demand = demand * (1 + elasticity * change)
    if new_demand < 0:
        raise NoAnswerError(
            "La demande deviendrait négative : l’élasticité ne vaut que pour de petites "
            "variations de prix."
        )
    w = Working()
    margin, new_margin = unit_margin(w, price, unit_cost), new_price - unit_cost
    before, after = margin * demand, new_margin * new_demand
    w.step(
        "Variation du prix",
        "nouveau prix ÷ prix − 1",
        f"{exact.money(new_price)} ÷ {exact.money(price)} − 1",
        rate(change, signed=True),
    )
    [shift] = exact.shortened(lambda x: plain(demand * (1 + elasticity * x)), change, least=4)
    w.step(
        "Nouvelle demande",
        "demande × (1 + élasticité × variation du prix)",
        f"{exact.plain(demand)} × (1 + {exact.plain(elasticity)} × {exact.rate(shift)})",
        plain(new_demand),
        key=True,
    )
    w.step(
        "Marge totale actuelle",
        "marge unitaire × demande",
        f"{exact.money(margin)} × {exact.plain(demand)}",
        money(before),
        key=True,
    )
    [volume] = exact.shortened(lambda volume: money(new_margin * volume), new_demand)
    w.step(
        "Nouvelle marge totale",
        "(nouveau prix − coût variable unitaire) × nouvelle demande",
        f"({exact.money(new_price)} − {exact.money(unit_cost)}) × {exact.plain(volume)}",
        money(after),
        key=True,
    )
    w.judge(
        f"La marge sur coût variable varie de {money(after - before, signed=True)}.",
        is_good=after >= before,
    )
    if margin > 0 and new_margin > 0:
        w.step(
            "Variation des ventes qui garde la marge",
            "marge unitaire ÷ nouvelle marge unitaire − 1",
            f"{exact.money(margin)} ÷ {exact.money(new_margin)} − 1",
            rate(margin / new_margin - 1, signed=True),
            key=True,
        )
    elif new_margin <= 0:
        w.say("Le nouveau prix ne laisse aucune marge : aucun volume ne le compense.", "warning")
    if elasticity > 0:
        w.say(
            "Une élasticité positive est rare : la demande monterait avec le prix. Vérifiez son "
            "signe.",
            "warning",
        )
    w.draw(
        "Avant et après le changement de prix",
        "bar",
        ("Chiffre d’affaires", "Marge sur coût variable"),
        {"Prix actuel": (price * demand, before), "Nouveau prix": (new_price * new_demand, after)},
    )
    return w


@tool(
    "elasticite-observee",
    "Calcul d’une élasticité",
    "Mesurer l’élasticité-prix à partir de deux prix et de deux quantités.",
    price=amount("Prix de départ", "50", known="price"),
    demand=Quantity("Quantités à ce prix", "1 000", known="demand"),
    new_price=amount("Nouveau prix", "45"),
    new_demand=Quantity("Quantités au nouveau prix", "1 200"),
)
def observed_elasticity(
    price: Decimal, demand: Decimal, new_price: Decimal, new_demand: Decimal
) -> Working:
    if not price or not demand:
        raise NoAnswerError(
            "Une variation en pourcentage ne se calcule pas depuis un prix ou des quantités nuls."
        )
    if new_price == price:
        raise NoAnswerError("Les deux prix sont égaux : il n’y a pas d’élasticité à mesurer.")
    w, on_price, on_demand = Working(), new_price / price - 1, new_demand / demand - 1
    found = (new_demand - demand) * price / ((new_price - price) * demand)
    w.step(
        "Variation des quantités",
        "nouvelles quantités ÷ quantités de départ − 1",
        f"{exact.plain(new_demand)} ÷ {exact.plain(demand)} − 1",
        rate(on_demand, signed=True),
    )
    w.step(
        "Variation du prix",
        "nouveau prix ÷ prix de départ − 1",
        f"{exact.money(new_price)} ÷ {exact.money(price)} − 1",
        rate(on_price, signed=True),
    )
    changes = exact.shortened(lambda a, b: plain(a / b), on_demand, on_price, least=4)
    w.step(
        "Élasticité",
        "variation des quantités ÷ variation du prix",
        " ÷ ".join(map(exact.rate, changes)),
        plain(found),
        key=True,
    )
    before, after = price * demand, new_price * new_demand
    w.step(
        "Variation du chiffre d’affaires",
        "nouveau prix × nouvelles quantités − prix × quantités de départ",
        f"{exact.money(new_price)} × {exact.plain(new_demand)} "
        f"− {exact.money(price)} × {exact.plain(demand)}",
        money(after - before, signed=True),
        key=True,
    )
    if found > 0:
        w.say(
            "Les quantités ont varié dans le même sens que le prix, ce qui est rare : une autre "
            "cause a sans doute joué.",
            "warning",
        )
    elif found == -1:
        w.say(
            "L’élasticité est unitaire : en proportion, les quantités varient autant que le prix."
        )
    else:
        kind, pace = ("élastique", "plus") if found < -1 else ("peu élastique", "moins")
        w.say(f"La demande est {kind} : en proportion, les quantités varient {pace} que le prix.")
    w.draw(
        "Le chiffre d’affaires, avant et après",
        "bar",
        ("Prix de départ", "Nouveau prix"),
        {"Chiffre d’affaires": (before, after)},
    )
    return w


@tool(
    "prix-psychologique",
    "Prix psychologique",
    "Dépouiller une enquête : le prix le mieux accepté, et celui qui rapporte le plus.",
    "psychological_price",
    prices=Quantities("Prix proposés", "35 ; 40 ; 45 ; 50 ; 55 ; 60", unit="€"),
    too_dear=Quantities(
        "Réponses « trop cher à partir de ce prix »",
        "0 ; 5 ; 15 ; 20 ; 35 ; 25",
        help="Un nombre de personnes par prix, sans cumuler.",
    ),
    too_cheap=Quantities(
        "Réponses « qualité douteuse jusqu’à ce prix »", "55 ; 30 ; 10 ; 5 ; 0 ; 0"
    ),
    unit_cost=amount("Coût variable unitaire", "30", known=UNIT_COST.known, optional=True),
)
def psychological_price(
    prices: list[Decimal],
    too_dear: list[Decimal],
    too_cheap: list[Decimal],
    unit_cost: Decimal | None,
) -> Working:
    if not len(prices) == len(too_dear) == len(too_cheap):
        raise NoAnswerError(
            f"Il faut une réponse par prix dans chaque liste : vous avez {len(prices)} prix, puis "
            f"{len(too_dear)} et {len(too_cheap)} valeurs."
        )
    names = [exact.money(price) for price in prices]
    if prices != sorted(prices) or len(set(names)) < len(names):
        raise NoAnswerError("Rangez les prix par ordre croissant, sans en répéter.")
    panel = sum(too_dear)
    if not panel or panel != sum(too_cheap):
        raise NoAnswerError(
            "Chaque personne répond aux deux questions : les deux listes doivent avoir le même "
            f"total, non nul. Elles font {plain(panel)} et {plain(sum(too_cheap))}."
        )
    dear = [count / panel for count in accumulate(too_dear)]
    cheap = [count / panel for count in accumulate(reversed(too_cheap))][::-1]
    # Rounded, so that thirds that sum to one are not taken for an inconsistency.
    accepted = {n: round(1 - d - c, 12) for n, d, c in zip(names, dear, cheap, strict=True)}
    if min(accepted.values()) < 0:
        raise NoAnswerError(
            "À l’un des prix, les refus dépassent 100 % : les deux listes sont-elles inversées ?"
        )
    w, best = Working(), leaders(accepted)
    at = names.index(best[0])
    w.step("Personnes interrogées", "somme des réponses à une question", "", plain(panel))
    refusals = exact.shortened(lambda *shares: rate(1 - sum(shares)), dear[at], cheap[at], least=4)
    w.step(
        "Meilleur taux d’acceptation",
        "100 % − refus cumulés pour prix excessif − refus cumulés pour qualité douteuse",
        f"100 % − {exact.rate(refusals[0])} − {exact.rate(refusals[1])}",
        rate(accepted[best[0]]),
        key=True,
    )
    w.step("Prix psychologique", "le prix le mieux accepté", "", " ou ".join(best), key=True)
    heads = ["Prix", "Trop cher", "Qualité douteuse", "Acceptation"]
    columns = [
        names,
        *([rate(share) for share in each] for each in (dear, cheap, accepted.values())),
    ]
    if unit_cost is not None:
        margins = {
            n: 100 * accepted[n] * (p - unit_cost) for n, p in zip(names, prices, strict=True)
        }
        w.step(
            "Prix le plus rentable",
            "celui où acheteurs possibles × marge unitaire est le plus grand",
            "",
            " ou ".join(leaders(margins)),
            key=True,
        )
        heads.append("Marge pour 100 personnes")
        columns.append([money(margin) for margin in margins.values()])
    w.say("Une enquête recueille des intentions : les achats dépendront aussi des concurrents.")
    w.table("Les réponses cumulées", heads, zip(*columns, strict=True))
    w.draw(
        "Part des personnes, selon le prix",
        "line",
        names,
        {"Acceptation": accepted.values(), "Trop cher": dear, "Qualité douteuse": cheap},
        "percent",
    )
    return w
