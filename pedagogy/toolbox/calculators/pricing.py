"""Choosing a price."""

from decimal import Decimal
from itertools import accumulate

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.wording import any_of
from pedagogy.toolbox import exact
from pedagogy.toolbox.calculators.common import PRICE, UNIT_COST, VOLUME, unit_margin
from pedagogy.toolbox.fields import Quantities, Quantity, amount
from pedagogy.toolbox.tool import tool
from pedagogy.toolbox.working import NoAnswerError, Working, leaders, money, plain, rate


@tool(
    "elasticite",
    gettext_lazy("Élasticité-prix"),
    gettext_lazy("Ce qu’un changement de prix fait à la demande, puis à la marge."),
    "elasticity",
    price=amount(gettext_lazy("Prix de vente"), PRICE.example, known="price"),
    unit_cost=UNIT_COST,
    demand=Quantity(gettext_lazy("Demande à ce prix"), VOLUME.example, known="demand"),
    elasticity=Quantity(
        gettext_lazy("Élasticité"),
        "−2",
        low=-100,
        high=100,
        help=gettext_lazy("Négative si une hausse de prix fait fuir."),
    ),
    new_price=amount(gettext_lazy("Nouveau prix"), "45"),
)
def elasticity(
    price: Decimal, unit_cost: Decimal, demand: Decimal, elasticity: Decimal, new_price: Decimal
) -> Working:
    if not price:
        raise NoAnswerError(_("Une variation en pourcentage ne se calcule pas depuis un prix nul."))
    change = new_price / price - 1
    new_demand = demand * (1 + elasticity * change)
    if new_demand < 0:
        raise NoAnswerError(
            _(
                "La demande deviendrait négative : l’élasticité ne vaut que pour de petites "
                "variations de prix."
            )
        )
    w = Working()
    margin, new_margin = unit_margin(w, price, unit_cost), new_price - unit_cost
    before, after = margin * demand, new_margin * new_demand
    w.step(
        _("Variation du prix"),
        _("nouveau prix ÷ prix − 1"),
        f"{exact.money(new_price)} ÷ {exact.money(price)} − 1",
        rate(change, signed=True),
    )
    [shift] = exact.shortened(lambda x: plain(demand * (1 + elasticity * x)), change, least=4)
    w.step(
        _("Nouvelle demande"),
        _("demande × (1 + élasticité × variation du prix)"),
        f"{exact.plain(demand)} × (1 + {exact.plain(elasticity)} × {exact.rate(shift)})",
        plain(new_demand),
        key=True,
    )
    w.step(
        _("Marge totale actuelle"),
        _("marge unitaire × demande"),
        f"{exact.money(margin)} × {exact.plain(demand)}",
        money(before),
        key=True,
    )
    [volume] = exact.shortened(lambda volume: money(new_margin * volume), new_demand)
    w.step(
        _("Nouvelle marge totale"),
        _("(nouveau prix − coût variable unitaire) × nouvelle demande"),
        f"({exact.money(new_price)} − {exact.money(unit_cost)}) × {exact.plain(volume)}",
        money(after),
        key=True,
    )
    w.judge(
        _("La marge sur coût variable varie de %(after)s.")
        % {"after": money(after - before, signed=True)},
        is_good=after >= before,
    )
    if margin > 0 and new_margin > 0:
        w.step(
            _("Variation des ventes qui garde la marge"),
            _("marge unitaire ÷ nouvelle marge unitaire − 1"),
            f"{exact.money(margin)} ÷ {exact.money(new_margin)} − 1",
            rate(margin / new_margin - 1, signed=True),
            key=True,
        )
    elif new_margin <= 0:
        w.say(_("Le nouveau prix ne laisse aucune marge : aucun volume ne le compense."), "warning")
    if elasticity > 0:
        w.say(
            _(
                "Une élasticité positive est rare : la demande monterait avec le prix. Vérifiez "
                "son signe."
            ),
            "warning",
        )
    w.illustrated = 2
    w.draw(
        _("Avant et après le changement de prix"),
        "bar",
        (_("Chiffre d’affaires"), _("Marge sur coût variable")),
        {
            _("Prix actuel"): (price * demand, before),
            _("Nouveau prix"): (new_price * new_demand, after),
        },
    )
    return w


@tool(
    "elasticite-observee",
    gettext_lazy("Calcul d’une élasticité"),
    gettext_lazy("Mesurer l’élasticité-prix à partir de deux prix et de deux quantités."),
    price=amount(gettext_lazy("Prix de départ"), "50", known="price"),
    demand=Quantity(gettext_lazy("Quantités à ce prix"), "1 000", known="demand"),
    new_price=amount(gettext_lazy("Nouveau prix"), "45"),
    new_demand=Quantity(gettext_lazy("Quantités au nouveau prix"), "1 200"),
)
def observed_elasticity(
    price: Decimal, demand: Decimal, new_price: Decimal, new_demand: Decimal
) -> Working:
    if not price or not demand:
        raise NoAnswerError(
            _(
                "Une variation en pourcentage ne se calcule pas depuis un prix ou des quantités "
                "nuls."
            )
        )
    if new_price == price:
        raise NoAnswerError(_("Les deux prix sont égaux : il n’y a pas d’élasticité à mesurer."))
    w, on_price, on_demand = Working(), new_price / price - 1, new_demand / demand - 1
    found = (new_demand - demand) * price / ((new_price - price) * demand)
    w.step(
        _("Variation des quantités"),
        _("nouvelles quantités ÷ quantités de départ − 1"),
        f"{exact.plain(new_demand)} ÷ {exact.plain(demand)} − 1",
        rate(on_demand, signed=True),
    )
    w.step(
        _("Variation du prix"),
        _("nouveau prix ÷ prix de départ − 1"),
        f"{exact.money(new_price)} ÷ {exact.money(price)} − 1",
        rate(on_price, signed=True),
    )
    changes = exact.shortened(lambda a, b: plain(a / b), on_demand, on_price, least=4)
    w.step(
        _("Élasticité"),
        _("variation des quantités ÷ variation du prix"),
        " ÷ ".join(map(exact.rate, changes)),
        plain(found),
        key=True,
    )
    before, after = price * demand, new_price * new_demand
    w.step(
        _("Variation du chiffre d’affaires"),
        _("nouveau prix × nouvelles quantités − prix × quantités de départ"),
        f"{exact.money(new_price)} × {exact.plain(new_demand)} "
        f"− {exact.money(price)} × {exact.plain(demand)}",
        money(after - before, signed=True),
        key=True,
    )
    if found > 0:
        w.say(
            _(
                "Les quantités ont varié dans le même sens que le prix, ce qui est rare : une "
                "autre cause a sans doute joué."
            ),
            "warning",
        )
    elif found == -1:
        w.say(
            _(
                "L’élasticité est unitaire : en proportion, les quantités varient autant que le "
                "prix."
            )
        )
    else:
        w.say(
            _("La demande est élastique : en proportion, les quantités varient plus que le prix.")
            if found < -1
            else _(
                "La demande est peu élastique : en proportion, les quantités varient moins que le "
                "prix."
            )
        )
    w.illustrated = 1
    w.draw(
        _("Le chiffre d’affaires, avant et après"),
        "bar",
        (_("Prix de départ"), _("Nouveau prix")),
        {_("Chiffre d’affaires"): (before, after)},
    )
    return w


@tool(
    "prix-psychologique",
    gettext_lazy("Prix psychologique"),
    gettext_lazy(
        "Dépouiller une enquête\u00a0: le prix le mieux accepté, et celui qui rapporte le plus."
    ),
    "psychological_price",
    prices=Quantities(gettext_lazy("Prix proposés"), "35 ; 40 ; 45 ; 50 ; 55 ; 60", unit="€"),
    too_dear=Quantities(
        gettext_lazy("Réponses «\u00a0trop cher à partir de ce prix\u00a0»"),
        "0 ; 5 ; 15 ; 20 ; 35 ; 25",
        help=gettext_lazy("Un nombre de personnes par prix, sans cumuler."),
    ),
    too_cheap=Quantities(
        gettext_lazy("Réponses «\u00a0qualité douteuse jusqu’à ce prix\u00a0»"),
        "55 ; 30 ; 10 ; 5 ; 0 ; 0",
    ),
    unit_cost=amount(
        gettext_lazy("Coût variable unitaire"), "30", known=UNIT_COST.known, optional=True
    ),
)
def psychological_price(
    prices: list[Decimal],
    too_dear: list[Decimal],
    too_cheap: list[Decimal],
    unit_cost: Decimal | None,
) -> Working:
    if not len(prices) == len(too_dear) == len(too_cheap):
        raise NoAnswerError(
            _(
                "Il faut une réponse par prix dans chaque liste : vous avez %(prices)s prix, puis "
                "%(too_dear)s et %(too_cheap)s valeurs."
            )
            % {"prices": len(prices), "too_dear": len(too_dear), "too_cheap": len(too_cheap)}
        )
    names = [exact.money(price) for price in prices]
    if prices != sorted(prices) or len(set(names)) < len(names):
        raise NoAnswerError(_("Rangez les prix par ordre croissant, sans en répéter."))
    panel = sum(too_dear)
    if not panel or panel != sum(too_cheap):
        raise NoAnswerError(
            _(
                "Chaque personne répond aux deux questions : les deux listes doivent avoir le même "
                "total, non nul. Elles font %(panel)s et %(too_cheap)s."
            )
            % {"panel": plain(panel), "too_cheap": plain(sum(too_cheap))}
        )
    dear = [count / panel for count in accumulate(too_dear)]
    cheap = [count / panel for count in accumulate(reversed(too_cheap))][::-1]
    # Rounded, so that thirds that sum to one are not taken for an inconsistency.
    accepted = {n: round(1 - d - c, 12) for n, d, c in zip(names, dear, cheap, strict=True)}
    if min(accepted.values()) < 0:
        raise NoAnswerError(
            _("À l’un des prix, les refus dépassent 100 % : les deux listes sont-elles inversées ?")
        )
    w, best = Working(), leaders(accepted)
    at = names.index(best[0])
    w.step(_("Personnes interrogées"), _("somme des réponses à une question"), "", plain(panel))
    refusals = exact.shortened(lambda *shares: rate(1 - sum(shares)), dear[at], cheap[at], least=4)
    w.step(
        _("Meilleur taux d’acceptation"),
        _("100 % − refus cumulés pour prix excessif − refus cumulés pour qualité douteuse"),
        f"100 % − {exact.rate(refusals[0])} − {exact.rate(refusals[1])}",
        rate(accepted[best[0]]),
        key=True,
    )
    w.step(_("Prix psychologique"), _("le prix le mieux accepté"), "", any_of(best), key=True)
    heads = [_("Prix"), _("Trop cher"), _("Qualité douteuse"), _("Acceptation")]
    columns = [
        names,
        *([rate(share) for share in each] for each in (dear, cheap, accepted.values())),
    ]
    if unit_cost is not None:
        margins = {
            n: 100 * accepted[n] * (p - unit_cost) for n, p in zip(names, prices, strict=True)
        }
        w.step(
            _("Prix le plus rentable"),
            _("celui où acheteurs possibles × marge unitaire est le plus grand"),
            "",
            any_of(leaders(margins)),
            key=True,
        )
        heads.append(_("Marge pour 100 personnes"))
        columns.append([money(margin) for margin in margins.values()])
    w.say(_("Une enquête recueille des intentions : les achats dépendront aussi des concurrents."))
    w.table(_("Les réponses cumulées"), heads, zip(*columns, strict=True))
    w.illustrated = 1
    w.draw(
        _("Part des personnes, selon le prix"),
        "line",
        names,
        {_("Acceptation"): accepted.values(), _("Trop cher"): dear, _("Qualité douteuse"): cheap},
        "percent",
    )
    return w
