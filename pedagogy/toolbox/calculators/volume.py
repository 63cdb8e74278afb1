"""How volume makes the result."""

from decimal import Decimal
from math import ceil

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.engine.accounting.calendar import YEAR
from pedagogy.toolbox import exact
from pedagogy.toolbox.calculators.common import FIXED_COSTS, PRICE, UNIT_COST, VOLUME, unit_margin
from pedagogy.toolbox.fields import Quantity, amount, balance
from pedagogy.toolbox.tool import tool
from pedagogy.toolbox.working import NoAnswerError, Working, money, plain, rate


@tool(
    "seuil-de-rentabilite",
    gettext_lazy("Seuil de rentabilité"),
    gettext_lazy(
        "Les ventes qui couvrent toutes les charges, le point mort et la marge de sécurité."
    ),
    "break_even",
    revenue=amount(gettext_lazy("Chiffre d’affaires"), "375 000", known="revenue"),
    variable_costs=amount(gettext_lazy("Charges variables"), "281 250", known="variable_costs"),
    fixed_costs=amount(gettext_lazy("Charges fixes"), "62 500", known="fixed_costs"),
    price=amount(
        gettext_lazy("Prix de vente"),
        known="revenue / sold",
        optional=True,
        help=gettext_lazy("Pour obtenir le seuil en quantités."),
    ),
    days=Quantity(
        gettext_lazy("Durée de la période"),
        unit=gettext_lazy("jours"),
        known="days",
        default=str(YEAR),
        low=1,
        whole=True,
    ),
)
def break_even(
    revenue: Decimal,
    variable_costs: Decimal,
    fixed_costs: Decimal,
    price: Decimal | None,
    days: Decimal,
) -> Working:
    if not revenue:
        raise NoAnswerError(
            _("Sans chiffre d’affaires, il n’y a ni taux de marge ni seuil de rentabilité.")
        )
    margin = revenue - variable_costs
    if margin <= 0:
        raise NoAnswerError(
            _(
                "La marge sur coût variable est négative ou nulle (%(margin)s) : aucun volume ne "
                "couvre les charges fixes. Il n’y a pas de seuil de rentabilité."
            )
            % {"margin": money(margin)}
        )
    w, share, threshold = Working(), margin / revenue, fixed_costs * revenue / margin
    result, safety = margin - fixed_costs, revenue - threshold
    w.step(
        _("Marge sur coût variable"),
        _("chiffre d’affaires − charges variables"),
        f"{exact.money(revenue)} − {exact.money(variable_costs)}",
        money(margin),
    )
    w.step(
        _("Taux de marge sur coût variable"),
        _("marge ÷ chiffre d’affaires"),
        f"{exact.money(margin)} ÷ {exact.money(revenue)}",
        rate(share),
    )
    [divisor] = exact.shortened(lambda share: money(fixed_costs / share), share, least=4)
    w.step(
        _("Seuil de rentabilité"),
        _("charges fixes ÷ taux de marge sur coût variable"),
        f"{exact.money(fixed_costs)} ÷ {exact.rate(divisor)}",
        money(threshold),
        key=True,
    )
    [rounded] = exact.shortened(lambda sales: money(revenue - sales), threshold)
    if price:
        [needed] = exact.shortened(lambda sales: plain(ceil(sales / price)), threshold)
        w.step(
            _("Seuil en quantités"),
            _("seuil ÷ prix, arrondi à l’entier supérieur"),
            f"{exact.money(needed)} ÷ {exact.money(price)}",
            plain(ceil(threshold / price)),
            key=True,
        )
    elif price is not None:
        w.say(_("À un prix nul, le seuil ne se traduit pas en quantités."), "warning")
    if result >= 0:
        w.step(
            _("Point mort"),
            _(
                "seuil ÷ chiffre d’affaires × durée, au jour supérieur, si les ventes sont "
                "régulières"
            ),
            f"{exact.money(rounded)} ÷ {exact.money(revenue)} × {exact.plain(days)}",
            _("jour %(fixed_costs)s sur %(days)s")
            % {"fixed_costs": plain(ceil(fixed_costs * days / margin)), "days": plain(days)},
            key=True,
        )
        w.say(
            _(
                "Le seuil est atteint. Les ventes peuvent baisser de %(safety)s avant la première "
                "perte."
            )
            % {"safety": rate(safety / revenue)},
            "success",
        )
    else:
        w.say(
            _(
                "Il manque %(safety)s de ventes pour atteindre le seuil : il n’y a pas de point "
                "mort dans la période."
            )
            % {"safety": money(-safety)},
            "warning",
        )
    w.step(
        _("Marge de sécurité"),
        _("chiffre d’affaires − seuil"),
        f"{exact.money(revenue)} − {exact.money(rounded)}",
        money(safety),
        key=True,
    )
    w.step(
        _("Résultat"),
        _("marge sur coût variable − charges fixes"),
        f"{exact.money(margin)} − {exact.money(fixed_costs)}",
        money(result),
        key=not price,
    )
    sales = _around(threshold or revenue)
    w.draw(
        _("Marge et charges fixes, selon le chiffre d’affaires"),
        "line",
        (money(each) for each in sales),
        {
            _("Marge sur coût variable"): [each * share for each in sales],
            _("Charges fixes"): [fixed_costs] * len(sales),
        },
    )
    return w


@tool(
    "cout-volume-profit",
    gettext_lazy("Coût-volume-profit"),
    gettext_lazy("Le résultat d’un plan, son prix d’équilibre et le volume qu’exige un objectif."),
    "cost_volume_profit",
    price=PRICE,
    unit_cost=UNIT_COST,
    fixed_costs=FIXED_COSTS,
    volume=VOLUME,
    target=balance(gettext_lazy("Résultat visé"), "8 000", optional=True),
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
        _("Résultat"),
        _("marge unitaire × quantités − charges fixes"),
        f"{exact.money(margin)} × {exact.plain(volume)} − {exact.money(fixed_costs)}",
        money(result),
        key=True,
    )
    w.judge(
        _("Si les clients achètent ces quantités, le résultat est de %(result)s.")
        % {"result": money(result)},
        is_good=result >= 0,
    )
    if volume:
        w.step(
            _("Prix d’équilibre"),
            _("coût variable unitaire + charges fixes ÷ quantités"),
            f"{exact.money(unit_cost)} + {exact.money(fixed_costs)} ÷ {exact.plain(volume)}",
            money(unit_cost + fixed_costs / volume),
            key=True,
        )
    if margin > 0:
        w.step(
            _("Seuil en quantités"),
            _("charges fixes ÷ marge unitaire, arrondi à l’entier supérieur"),
            f"{exact.money(fixed_costs)} ÷ {exact.money(margin)}",
            plain(ceil(fixed_costs / margin)),
            key=True,
        )
        if target is not None and fixed_costs + target < 0:
            w.say(_("Même sans aucune vente, la perte resterait sous celle que vous visez."))
        elif target is not None:
            w.step(
                _("Quantités pour le résultat visé"),
                _("(charges fixes + résultat visé) ÷ marge unitaire, arrondi à l’entier supérieur"),
                f"({exact.money(fixed_costs)} + {exact.money(target)}) ÷ {exact.money(margin)}",
                plain(ceil((fixed_costs + target) / margin)),
                key=True,
            )
    else:
        w.say(
            _(
                "La marge unitaire est négative ou nulle : vendre plus ne couvrira jamais les "
                "charges fixes."
            ),
            "warning",
        )
    volumes = _around(volume or Decimal(100))
    w.draw(
        _("Ventes et charges, selon les quantités"),
        "line",
        (plain(each) for each in volumes),
        {
            _("Chiffre d’affaires"): [price * each for each in volumes],
            _("Charges totales"): [fixed_costs + unit_cost * each for each in volumes],
        },
    )
    return w


def _around(middle: Decimal) -> list[Decimal]:
    return [middle * half / 2 for half in range(5)]
