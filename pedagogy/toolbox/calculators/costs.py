"""What a decision adds to costs."""

from decimal import Decimal

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from pedagogy.toolbox import exact
from pedagogy.toolbox.calculators.common import PRICE, UNIT_COST, VOLUME, unit_margin
from pedagogy.toolbox.fields import Quantity, amount
from pedagogy.toolbox.tool import tool
from pedagogy.toolbox.working import NoAnswerError, Working, money


@tool(
    "analyse-marginale",
    gettext_lazy("Analyse marginale"),
    gettext_lazy("Ce que coûtent et rapportent quelques ventes de plus, loin des moyennes."),
    "marginal_analysis",
    volume=VOLUME,
    total_cost=amount(
        gettext_lazy("Coût total de ces quantités"), "45 000", known="variable_costs + fixed_costs"
    ),
    extra=Quantity(gettext_lazy("Quantités en plus"), "100"),
    unit_cost=UNIT_COST,
    extra_fixed=amount(
        gettext_lazy("Charges fixes en plus"),
        default="0",
        help=gettext_lazy("Si l’on franchit un palier."),
    ),
    price=amount(gettext_lazy("Prix des ventes en plus"), "38", known=PRICE.known),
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
        raise NoAnswerError(_("Sans quantité en plus, il n’y a pas de coût marginal à calculer."))
    w, added = Working(), extra * unit_cost + extra_fixed
    marginal, gain = added / extra, price * extra - added
    bars = {_("Coût marginal"): marginal, _("Prix"): price}
    if volume:
        bars = {_("Coût moyen"): total_cost / volume} | bars
        w.step(
            _("Coût moyen actuel"),
            _("coût total ÷ quantités"),
            f"{exact.money(total_cost)} ÷ {exact.plain(volume)}",
            money(total_cost / volume),
            key=True,
        )
    w.step(
        _("Coût ajouté"),
        _("quantités en plus × coût variable unitaire + charges fixes en plus"),
        f"{exact.plain(extra)} × {exact.money(unit_cost)} + {exact.money(extra_fixed)}",
        money(added),
    )
    w.step(
        _("Coût marginal"),
        _("coût ajouté ÷ quantités en plus"),
        f"{exact.money(added)} ÷ {exact.plain(extra)}",
        money(marginal),
        key=True,
    )
    w.step(
        _("Gain marginal"),
        _("recette ajoutée − coût ajouté"),
        f"{exact.plain(extra)} × {exact.money(price)} − {exact.money(added)}",
        money(gain),
        key=True,
    )
    w.judge(
        _(
            "Ces ventes font varier le résultat de %(gain)s. Le coût moyen n’entre pas dans ce "
            "calcul."
        )
        % {"gain": money(gain, signed=True)},
        is_good=gain >= 0,
    )
    w.illustrated = 1
    w.draw(_("Montants unitaires"), "bar", bars, {_("Montant"): bars.values()}, "price")
    return w


@tool(
    "couts-pertinents",
    gettext_lazy("Coûts pertinents"),
    gettext_lazy("Accepter ou refuser une commande, en ne comptant que ce qui change."),
    "relevant_costs",
    lot=Quantity(gettext_lazy("Quantités commandées"), "200"),
    offer=amount(gettext_lazy("Prix offert"), "38"),
    unit_cost=UNIT_COST,
    price=amount(gettext_lazy("Prix des ventes ordinaires"), PRICE.example, known=PRICE.known),
    displaced=Quantity(
        gettext_lazy("Ventes ordinaires évincées"),
        "100",
        default="0",
        help=gettext_lazy("Celles que vous ne pourriez plus livrer."),
    ),
    own_costs=amount(gettext_lazy("Frais propres à la commande"), default="0"),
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
        raise NoAnswerError(_("Une commande vide ne change rien : il n’y a pas de choix à faire."))
    w = Working()
    margin = unit_margin(w, price, unit_cost)
    income, added, forgone = lot * offer, lot * unit_cost + own_costs, displaced * margin
    gain = income - added - forgone
    w.step(
        _("Recettes ajoutées"),
        _("quantités × prix offert"),
        f"{exact.plain(lot)} × {exact.money(offer)}",
        money(income),
    )
    w.step(
        _("Coûts ajoutés"),
        _("quantités × coût variable unitaire + frais propres"),
        f"{exact.plain(lot)} × {exact.money(unit_cost)} + {exact.money(own_costs)}",
        money(added),
    )
    w.step(
        _("Coût d’opportunité"),
        _("ventes évincées × marge unitaire"),
        f"{exact.plain(displaced)} × {exact.money(margin)}",
        money(forgone),
        key=True,
    )
    w.step(
        _("Gain de la commande"),
        _("recettes ajoutées − coûts ajoutés − coût d’opportunité"),
        f"{exact.money(income)} − {exact.money(added)} − {exact.money(forgone)}",
        money(gain),
        key=True,
    )
    w.step(
        _("Prix plancher"),
        _("(coûts ajoutés + coût d’opportunité) ÷ quantités"),
        f"({exact.money(added)} + {exact.money(forgone)}) ÷ {exact.plain(lot)}",
        money((added + forgone) / lot),
        key=True,
    )
    w.judge(
        _(
            "Accepter fait varier le résultat de %(gain)s. Les charges fixes, dues dans les deux "
            "cas, restent hors du calcul."
        )
        % {"gain": money(gain, signed=True)},
        is_good=gain >= 0,
    )
    w.illustrated = 1
    w.draw(
        _("Ce que la commande change"),
        "bar",
        (_("Recettes"), _("Coûts"), _("Marge sacrifiée"), _("Gain")),
        {_("Montant"): (income, -added, -forgone, gain)},
    )
    return w
