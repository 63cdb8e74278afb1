"""Choosing a price."""

from decimal import Decimal
from itertools import accumulate

from pedagogy.toolbox.benches.common import PRICE, UNIT_COST, VOLUME, unit_margin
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
        f"{money(new_price)} ÷ {money(price)} − 1",
        rate(change, signed=True),
    )
    w.step(
        "Nouvelle demande",
        "demande × (1 + élasticité × variation du prix)",
        f"{plain(demand)} × (1 + {plain(elasticity)} × {rate(change)})",
        plain(new_demand),
        key=True,
    )
    w.step(
        "Marge totale actuelle",
        "marge unitaire × demande",
        f"{money(margin)} × {plain(demand)}",
        money(before),
        key=True,
    )
    w.step(
        "Nouvelle marge totale",
        "(nouveau prix − coût variable unitaire) × nouvelle demande",
        f"({money(new_price)} − {money(unit_cost)}) × {plain(new_demand)}",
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
            f"{money(margin)} ÷ {money(new_margin)} − 1",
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
    names = [money(price) for price in prices]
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
    w.step(
        "Meilleur taux d’acceptation",
        "100 % − refus cumulés pour prix excessif − refus cumulés pour qualité douteuse",
        f"100 % − {rate(dear[at])} − {rate(cheap[at])}",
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
