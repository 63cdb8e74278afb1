"""A loan's schedule, by month or by year, with constant instalments or constant principal."""

from decimal import Decimal
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.languages import Text
from pedagogy.toolbox import exact
from pedagogy.toolbox.fields import Quantity, ToolChoice, amount, percentage
from pedagogy.toolbox.tool import tool
from pedagogy.toolbox.working import Working, money, rate, to_the_cent

LONGEST_LOAN = 30  # Years.


class Rhythm(NamedTuple):
    period: Text
    instalment: Text
    per_year: int


MONTHLY, YEARLY = (
    Rhythm(gettext_lazy("Mois"), gettext_lazy("Mensualité"), 12),
    Rhythm(gettext_lazy("Année"), gettext_lazy("Annuité"), 1),
)


def _method(instalments: Text) -> ToolChoice:
    options = {"instalments": instalments, "principal": gettext_lazy("Amortissements constants")}
    return ToolChoice(gettext_lazy("Remboursement"), options)


@tool(
    "emprunt",
    gettext_lazy("Emprunt par mensualités"),
    gettext_lazy("La mensualité, le coût et le tableau d’amortissement d’un emprunt."),
    principal=amount(gettext_lazy("Montant emprunté"), "2 500"),
    yearly=percentage(gettext_lazy("Taux annuel"), "8,24", known="loan_rate"),
    months=Quantity(
        gettext_lazy("Durée"),
        "12",
        unit=gettext_lazy("mois"),
        low=1,
        high=12 * LONGEST_LOAN,
        whole=True,
    ),
    method=_method(gettext_lazy("Mensualités constantes")),
)
def monthly_loan(principal: Decimal, yearly: Decimal, months: Decimal, method: str) -> Working:
    return _loan(principal, yearly, int(months), method, MONTHLY)


@tool(
    "emprunt-annuel",
    gettext_lazy("Emprunt par annuités"),
    gettext_lazy(
        "Le tableau d’un emprunt remboursé chaque année, à annuités ou à amortissements constants."
    ),
    principal=amount(gettext_lazy("Montant emprunté"), "100 000"),
    yearly=percentage(gettext_lazy("Taux annuel"), "5", known="loan_rate"),
    years=Quantity(
        gettext_lazy("Durée"),
        "5",
        unit=gettext_lazy("années"),
        low=1,
        high=LONGEST_LOAN,
        whole=True,
    ),
    method=_method(gettext_lazy("Annuités constantes")),
)
def yearly_loan(principal: Decimal, yearly: Decimal, years: Decimal, method: str) -> Working:
    return _loan(principal, yearly, int(years), method, YEARLY)


def _loan(principal: Decimal, yearly: Decimal, count: int, method: str, rhythm: Rhythm) -> Working:
    w, periodic = Working(), yearly / rhythm.per_year
    period, instalment = str(rhythm.period), str(rhythm.instalment)
    if rhythm.per_year > 1:
        w.step(
            _("Taux mensuel"),
            _("taux annuel ÷ 12"),
            f"{exact.rate(yearly)} ÷ 12",
            rate(periodic, 4),
        )
    is_annuity = method == "instalments"
    if is_annuity and yearly:
        constant = _annuity(w, instalment, principal, periodic, count)
    else:
        constant = to_the_cent(principal / count)
        label = instalment if is_annuity else _("Amortissement constant")
        calculation = f"{exact.money(principal)} ÷ {count}"
        w.step(label, _("montant ÷ durée"), calculation, money(constant), key=True)

    owed, schedule = principal, []
    for left in reversed(range(count)):
        interest = to_the_cent(owed * yearly / rhythm.per_year)
        # The last instalment absorbs the rounding of all the others.
        repaid = min(owed, constant - interest if is_annuity else constant) if left else owed
        owed -= repaid
        schedule.append((interest, repaid, interest + repaid, owed))
    if not is_annuity:
        for rank, (interest, repaid, paid, __) in (
            (_("Première"), schedule[0]),
            (_("Dernière"), schedule[-1]),
        ):
            w.step(
                f"{rank} {instalment.lower()}",
                _("amortissement + intérêts sur le capital restant dû"),
                f"{exact.money(repaid)} + {exact.money(interest)}",
                money(paid),
                key=True,
            )
    cost = money(sum(row[0] for row in schedule))
    w.step(_("Coût du crédit"), _("somme des intérêts"), "", cost, key=True)
    w.say(
        _("Seuls les intérêts sont une charge. Le capital remboursé ne pèse que sur la trésorerie.")
    )
    w.table(
        _("Tableau d’amortissement"),
        (period, _("Intérêts"), _("Capital remboursé"), instalment, _("Reste dû")),
        ([str(number), *map(money, row)] for number, row in enumerate(schedule, 1)),
    )
    period = period.lower()
    w.draw(
        _("Le capital restant dû, %(period)s par %(period)s") % {"period": period},
        "bar",
        map(str, range(count + 1)),
        {_("Reste dû"): [principal, *(row[-1] for row in schedule)]},
    )
    return w


def _annuity(w: Working, label: str, principal: Decimal, periodic: Decimal, count: int) -> Decimal:
    def at(each: Decimal) -> Decimal:
        return to_the_cent(principal * each / (1 - (1 + each) ** -count))

    [shown] = map(exact.rate, exact.shortened(lambda each: money(at(each)), periodic, least=6))
    w.step(
        label,
        _("montant × taux ÷ (1 − (1 + taux)^−durée)"),
        f"{exact.money(principal)} × {shown} ÷ (1 − (1 + {shown})^−{count})",
        money(at(periodic)),
        key=True,
    )
    return at(periodic)
