"""A loan's schedule, by month or by year, with constant instalments or constant principal."""

from decimal import Decimal
from typing import NamedTuple

from pedagogy.toolbox import exact
from pedagogy.toolbox.fields import Choice, Quantity, amount, percentage
from pedagogy.toolbox.tool import tool
from pedagogy.toolbox.working import Working, money, rate, to_the_cent

LONGEST_LOAN = 30  # Years.


class Rhythm(NamedTuple):
    period: str
    instalment: str
    per_year: int


MONTHLY, YEARLY = Rhythm("Mois", "Mensualité", 12), Rhythm("Année", "Annuité", 1)


def _method(instalments: str) -> Choice:
    options = {"instalments": instalments, "principal": "Amortissements constants"}
    return Choice("Remboursement", options)


@tool(
    "emprunt",
    "Emprunt par mensualités",
    "La mensualité, le coût et le tableau d’amortissement d’un emprunt.",
    principal=amount("Montant emprunté", "2 500"),
    yearly=percentage("Taux annuel", "8,24", known="loan_rate"),
    months=Quantity("Durée", "12", unit="mois", low=1, high=12 * LONGEST_LOAN, whole=True),
    method=_method("Mensualités constantes"),
)
def monthly_loan(principal: Decimal, yearly: Decimal, months: Decimal, method: str) -> Working:
    return _loan(principal, yearly, int(months), method, MONTHLY)


@tool(
    "emprunt-annuel",
    "Emprunt par annuités",
    "Le tableau d’un emprunt remboursé chaque année, à annuités ou à amortissements constants.",
    principal=amount("Montant emprunté", "100 000"),
    yearly=percentage("Taux annuel", "5", known="loan_rate"),
    years=Quantity("Durée", "5", unit="années", low=1, high=LONGEST_LOAN, whole=True),
    method=_method("Annuités constantes"),
)
def yearly_loan(principal: Decimal, yearly: Decimal, years: Decimal, method: str) -> Working:
    return _loan(principal, yearly, int(years), method, YEARLY)


def _loan(principal: Decimal, yearly: Decimal, count: int, method: str, rhythm: Rhythm) -> Working:
    w, periodic = Working(), yearly / rhythm.per_year
    if rhythm.per_year > 1:
        w.step("Taux mensuel", "taux annuel ÷ 12", f"{exact.rate(yearly)} ÷ 12", rate(periodic, 4))
    is_annuity = method == "instalments"
    if is_annuity and yearly:
        constant = _annuity(w, rhythm.instalment, principal, periodic, count)
    else:
        constant = to_the_cent(principal / count)
        label = rhythm.instalment if is_annuity else "Amortissement constant"
        calculation = f"{exact.money(principal)} ÷ {count}"
        w.step(label, "montant ÷ durée", calculation, money(constant), key=True)

    owed, schedule = principal, []
    for left in reversed(range(count)):
        interest = to_the_cent(owed * yearly / rhythm.per_year)
        # The last instalment absorbs the rounding of all the others.
        repaid = min(owed, constant - interest if is_annuity else constant) if left else owed
        owed -= repaid
        schedule.append((interest, repaid, interest + repaid, owed))
    if not is_annuity:
        for rank, (interest, repaid, paid, _) in (
            ("Première", schedule[0]),
            ("Dernière", schedule[-1]),
        ):
            w.step(
                f"{rank} {rhythm.instalment.lower()}",
                "amortissement + intérêts sur le capital restant dû",
                f"{exact.money(repaid)} + {exact.money(interest)}",
                money(paid),
                key=True,
            )
    cost = money(sum(row[0] for row in schedule))
    w.step("Coût du crédit", "somme des intérêts", "", cost, key=True)
    w.say("Seuls les intérêts sont une charge. Le capital remboursé ne pèse que sur la trésorerie.")
    w.table(
        "Tableau d’amortissement",
        (rhythm.period, "Intérêts", "Capital remboursé", rhythm.instalment, "Reste dû"),
        ([str(number), *map(money, row)] for number, row in enumerate(schedule, 1)),
    )
    period = rhythm.period.lower()
    w.draw(
        f"Le capital restant dû, {period} par {period}",
        "bar",
        map(str, range(count + 1)),
        {"Reste dû": [principal, *(row[-1] for row in schedule)]},
    )
    return w


def _annuity(w: Working, label: str, principal: Decimal, periodic: Decimal, count: int) -> Decimal:
    def at(each: Decimal) -> Decimal:
        return to_the_cent(principal * each / (1 - (1 + each) ** -count))

    [shown] = map(exact.rate, exact.shortened(lambda each: money(at(each)), periodic, least=6))
    w.step(
        label,
        "montant × taux ÷ (1 − (1 + taux)^−durée)",
        f"{exact.money(principal)} × {shown} ÷ (1 − (1 + {shown})^−{count})",
        money(at(periodic)),
        key=True,
    )
    return at(periodic)
