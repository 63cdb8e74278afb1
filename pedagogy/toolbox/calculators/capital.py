"""What capital earns."""

from decimal import Decimal
from itertools import accumulate, pairwise

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from common.languages import ngettext
from common.wording import all_of
from pedagogy.toolbox import exact, working
from pedagogy.toolbox.fields import LARGEST, Quantities, amount, balance, percentage
from pedagogy.toolbox.irr import internal_rates
from pedagogy.toolbox.tool import tool
from pedagogy.toolbox.working import NoAnswerError, Working, money, plain

HALF_A_CENT = Decimal("0.005")


@tool(
    "van-tri",
    gettext_lazy("VAN et TRI"),
    gettext_lazy("Ce qu’un investissement crée de richesse, et le taux qu’il rapporte."),
    "npv",
    "irr",
    rate=percentage(
        gettext_lazy("Taux d’actualisation"), "8", known="loan_rate", low=-99, high=1000
    ),
    flows=Quantities(
        gettext_lazy("Flux de trésorerie"),
        "−40 000 ; 5 000 ; 8 000 ; 12 000 ; 30 000",
        unit="€",
        low=-LARGEST,
        known="-machine_cost",
        help=gettext_lazy("D’abord l’investissement, négatif, puis un flux par année."),
    ),
)
def npv_irr(rate: Decimal, flows: list[Decimal]) -> Working:
    if len(flows) < 2:
        raise NoAnswerError(
            _(
                "Après l’investissement, ajoutez au moins un flux. Séparez-les par des "
                "points-virgules, ou écrivez-en un par ligne."
            )
        )
    present = [flow / (1 + rate) ** year for year, flow in enumerate(flows)]
    totals = list(accumulate(present))
    w, value, later = Working(), totals[-1], sum(present[1:], Decimal(0))
    terms = exact.shortened(lambda *terms: money(sum(terms)), *present[1:])
    w.step(
        _("Flux actualisés"),
        _("somme des flux ÷ (1 + taux)ⁿ, pour chaque année n"),
        " + ".join(map(exact.money, terms)),
        money(later),
    )
    [later] = exact.shortened(lambda later: money(flows[0] + later), later)
    w.step(
        _("VAN"),
        _("flux de départ, non actualisé + flux actualisés"),
        f"{exact.money(flows[0])} + {exact.money(later)}",
        money(value),
        key=True,
    )
    is_good = value > -HALF_A_CENT
    w.judge(
        _("À %(rate)s, le projet crée %(amount)s de valeur.")
        % {"rate": exact.rate(rate), "amount": money(abs(value))}
        if is_good
        else _("À %(rate)s, le projet détruit %(amount)s de valeur.")
        % {"rate": exact.rate(rate), "amount": money(abs(value))},
        is_good=is_good,
    )

    _internal_rates(w, flows)
    owing = [year for year, total in enumerate(totals) if total <= -HALF_A_CENT]
    if owing and is_good and owing[-1] + 1 < len(flows):
        w.step(
            _("Récupération de la mise"),
            _("l’année où le cumul actualisé cesse d’être négatif"),
            "",
            _("année %(owing)s") % {"owing": owing[-1] + 1},
            key=True,
        )
    rows = enumerate(zip(flows, present, totals, strict=True))
    w.table(
        _("Année par année"),
        (_("Année"), _("Flux"), _("Flux actualisé"), _("Cumul")),
        ([str(year), *map(money, row)] for year, row in rows),
    )
    w.draw(
        _("Le cumul des flux, année par année"),
        "line",
        map(str, range(len(flows))),
        {_("Actualisés"): totals, _("Non actualisés"): accumulate(flows)},
    )
    return w


def _internal_rates(w: Working, flows: list[Decimal]) -> None:
    turns = sum(a != b for a, b in pairwise(flow > 0 for flow in flows if flow))
    roots = internal_rates([float(flow) for flow in flows])
    if not roots:
        w.say(
            _("Il n’y a pas de TRI : aucun taux n’annule la VAN de ces flux.")
            if turns
            else _("Il n’y a pas de TRI : il faut au moins un flux négatif et un flux positif."),
            "warning",
        )
        return
    shown = all_of(working.rate(root, 2 if len(roots) > 1 else 3) for root in roots)
    formula = (
        _("les taux qui annulent la VAN") if len(roots) > 1 else _("le taux qui annule la VAN")
    )
    w.step(_("TRI"), formula, "", shown, key=True)
    if turns > 1:
        found = ngettext(
            "Les flux changent plusieurs fois de signe, et un seul taux annule la VAN.",
            "Les flux changent plusieurs fois de signe, et %(num)s taux annulent la VAN.",
            len(roots),
        ) % {"num": len(roots)}
        w.say(
            found
            + " "
            + _(
                "Comparer un TRI au taux d’actualisation ne suffit alors pas : fiez-vous à la VAN."
            ),
            "warning",
        )


@tool(
    "rentabilite",
    gettext_lazy("Rentabilité et effet de levier"),
    gettext_lazy(
        "Ce que rapportent les capitaux engagés, et ce que la dette y change pour les associés."
    ),
    "return",
    revenue=amount(
        gettext_lazy("Chiffre d’affaires annuel"), "500 000", known="revenue * rounds_a_year"
    ),
    result=balance(
        gettext_lazy("Résultat d’exploitation annuel"),
        "15 000",
        known="operating_result * rounds_a_year",
    ),
    equity=balance(gettext_lazy("Capitaux propres"), "60 000", known="equity"),
    debt=amount(gettext_lazy("Dettes financières"), "40 000", known="debt"),
    interest=percentage(gettext_lazy("Taux d’intérêt"), "6", known="loan_rate"),
)
def returns(
    revenue: Decimal, result: Decimal, equity: Decimal, debt: Decimal, interest: Decimal
) -> Working:
    if equity <= 0:
        raise NoAnswerError(
            _(
                "Avec des capitaux propres nuls ou négatifs, la rentabilité financière n’a pas de "
                "sens : les associés ont déjà perdu leur mise."
            )
        )
    w, capital, rate = Working(), equity + debt, working.rate
    economic = result / capital
    leverage = (economic - interest) * debt / equity
    w.step(
        _("Capitaux engagés"),
        _("capitaux propres + dettes financières"),
        f"{exact.money(equity)} + {exact.money(debt)}",
        money(capital),
    )
    if revenue:
        w.step(
            _("Profitabilité d’exploitation"),
            _("résultat d’exploitation ÷ chiffre d’affaires"),
            f"{exact.money(result)} ÷ {exact.money(revenue)}",
            rate(result / revenue),
        )
        w.step(
            _("Rotation des capitaux"),
            _("chiffre d’affaires ÷ capitaux engagés"),
            f"{exact.money(revenue)} ÷ {exact.money(capital)}",
            plain(revenue / capital),
        )
    w.step(
        _("Rentabilité économique"),
        _("résultat d’exploitation ÷ capitaux engagés"),
        f"{exact.money(result)} ÷ {exact.money(capital)}",
        rate(economic),
        key=True,
    )
    [earned] = exact.shortened(lambda x: rate((x - interest) * debt / equity), economic, least=4)
    w.step(
        _("Effet de levier"),
        _("(rentabilité économique − taux d’intérêt) × dettes ÷ capitaux propres"),
        f"({exact.rate(earned)} − {exact.rate(interest)}) "
        f"× {exact.money(debt)} ÷ {exact.money(equity)}",
        rate(leverage, signed=True),
        key=True,
    )
    parts = exact.shortened(lambda *parts: rate(sum(parts)), economic, leverage, least=4)
    w.step(
        _("Rentabilité financière avant impôt"),
        _("rentabilité économique + effet de levier"),
        " + ".join(map(exact.rate, parts)),
        rate(economic + leverage),
        key=True,
    )
    if leverage > 0:
        w.say(
            _("Les capitaux rapportent plus que la dette ne coûte : elle enrichit les associés."),
            "success",
        )
    elif leverage < 0:
        w.say(
            _("La dette coûte plus que les capitaux ne rapportent : c’est l’effet de massue."),
            "warning",
        )
    w.illustrated = 1
    w.draw(
        _("Les taux comparés"),
        "bar",
        (_("Intérêt"), pgettext("a return", "Économique"), pgettext("a return", "Financière")),
        {_("Taux"): (interest, economic, economic + leverage)},
        "percent",
    )
    return w
