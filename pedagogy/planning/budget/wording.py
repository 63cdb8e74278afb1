"""An exercise's assumptions in words, for its page and for its file."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.engine.accounting.ledger import Label
from arena.engine.accounting.money import Cents
from arena.scenarios.economy import EconomyRules
from arena.words.accounts import account_name
from arena.words.entries import entry_label, labels_of
from common.numbers import euros, percent
from common.wording import labelled
from pedagogy.planning.budget.exercise import Exercise, Given
from pedagogy.planning.tables import month_names

TITLES = {
    "cash": gettext_lazy("Budget de trésorerie"),
    "income": gettext_lazy("Compte de résultat prévisionnel"),
}
_STOCKS = {
    "opening_stock": gettext_lazy("Stock initial"),
    "closing_stock": gettext_lazy("Stock final"),
}


class Assumption(NamedTuple):
    label: str
    account: str
    units: int
    amount: float  # In cents: for one unit, if there are any.
    vat_rate: float
    timing: str


def column_names(exercise: Exercise) -> list[str]:
    return month_names(exercise.columns) if exercise.kind == "cash" else [_("Montant prévu")]


def flow_name(rules: EconomyRules, label: Label, account: str, product: str = "") -> str:
    if label in ("wages", "instalments"):  # One entry, on two accounts.
        return account_name(account)
    name = entry_label(label, labels_of(rules) | _STOCKS)
    products = rules.economy.products
    if not product or len(products) == 1 or products[product].name in name:
        return name
    return f"{name} ({products[product].name})"


def assumptions_by_line(rules: EconomyRules, exercise: Exercise) -> dict[str, list[Assumption]]:
    lines: dict[str, list[Assumption]] = {line: [] for line in exercise.answers}
    for given in exercise.givens:
        name, timing = (
            flow_name(rules, given.label, given.account, given.product),
            _timing(given, rules),
        )
        amount = given.amount / (given.units or 1)
        lines[given.line].append(
            Assumption(name, given.account, given.units, amount, given.vat_rate, timing)
        )
    return {line: own for line, own in lines.items() if own}


def conventions(exercise: Exercise) -> list[str]:
    if not (tax := exercise.tax):
        opening: Cents = exercise.answers["opening_bank"][0]
        return [
            labelled(_("Solde en banque à l’ouverture"), euros(opening, 2)),
            _(
                "Un mois compte 30 jours. Ventes, achats, charges et échéances sont répartis "
                "également entre les jours du tour, puis réglés TVA comprise, après leur délai."
            ),
            _("Ne comptez ni les agios, ni une intervention de la banque."),
        ]
    rates = _("Impôt\u00a0: %(rate)s du bénéfice cumulé de l’exercice.")
    if tax.reduced_profit:
        rates = _(
            "Impôt\u00a0: %(reduced_rate)s du bénéfice cumulé de l’exercice jusqu’à %(ceiling)s, "
            "%(rate)s au-delà."
        )
    return [
        rates
        % {
            "rate": percent(tax.rate),
            "reduced_rate": percent(tax.reduced_rate),
            "ceiling": euros(tax.reduced_profit),
        },
        _(
            "Avant ce tour, ce cumul est de %(profit)s, déficits antérieurs déduits. L’impôt déjà "
            "comptabilisé, %(booked)s, se retranche de celui du tour."
        )
        % {"profit": euros(tax.profit, 2), "booked": euros(tax.booked, 2)},
        _("Ne comptez ni les agios, ni une intervention de la banque."),
    ]


def _timing(given: Given, rules: EconomyRules) -> str:
    first, last, days = given.first_day, given.last_day, rules.setup.days
    if first == last:
        return _("Le jour %(day)s") % {"day": max(1, last)}
    if given.is_brought_forward or last - first != days:
        return _("Étalé du jour %(first)s au jour %(last)s") % {"first": first + 1, "last": last}
    return _("À %(days)s\u00a0jours") % {"days": first} if first else _("Comptant")
