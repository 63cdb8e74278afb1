"""From a round's result to the change in its net cash.

Each step is the change in one group of accounts of the balance sheet, and the groups cover them
all, so the bridge ties to the ledger to the cent."""

from collections.abc import Mapping
from typing import NamedTuple

from django.utils.translation import gettext as _

from arena.engine.accounting import statements
from arena.engine.accounting.ledger import Balances
from common.charts import Bridge, Span
from common.numbers import euros, rounded_euros, rounded_parts

_STANDING = statements.FigureSet(
    statements.RECEIVABLES,
    statements.STOCK_VALUE,
    statements.PAYABLES,
    statements.BFR,
    statements.DEBT,
    statements.TOTAL_EQUITY,
    statements.FRNG,
    statements.NET_CASH,
)
# The line of the cash flow statement that lists each step's entries.
STATEMENT_LINES = {
    "depreciation": "depreciation",
    "customers": "receivables_flow",
    "stock": "stock_flow",
    "suppliers": "payables_flow",
    "state": "tax_flow",
    "investment": "investment_flow",
    "loans": "debt_flow",
    "owners": "financing_flow",
    "rescue": "cash_change",
}


class CashBridge(NamedTuple):
    result: int
    steps: Mapping[str, int]  # Those that are not nil. A positive one brings cash in.
    opening_cash: int
    closing_cash: int

    @property
    def change(self) -> int:
        return self.closing_cash - self.opening_cash

    @property
    def shown_change(self) -> int:
        return rounded_euros(self.closing_cash) - rounded_euros(self.opening_cash)

    @property
    def own_gap(self) -> int:
        """What the result does not explain, before the bank stepped in."""
        return self.change - self.result - self.steps.get("rescue", 0)

    def chart(self) -> Bridge:
        change = euros(self.shown_change, signed=True)
        figures = {"result": euros(self.result), "change": change}
        return Bridge(
            _("Un résultat de %(result)s, une trésorerie qui varie de %(change)s") % figures,
            Span(_("Résultat"), self.result),
            [Span(step_label(key), amount) for key, amount in self.steps.items()],
            Span(_("Variation de trésorerie"), self.change),
            shown_end=self.shown_change if self.steps else None,
        )

    def shown_steps(self) -> dict[str, int]:
        """In the whole euros that the chart gives them."""
        gap = self.shown_change - rounded_euros(self.result)
        return dict(zip(self.steps, rounded_parts(list(self.steps.values()), gap), strict=True))


def cash_bridge(opening: Balances, facts: Mapping[str, float]) -> CashBridge:
    """From the accounts' balances as the round began, and the facts that it ended on."""
    before = _STANDING.amounts(statements.Accounts({}, opening))
    rise = {key: int(facts[key]) - amount for key, amount in before.items()}
    result = int(facts["net_income"])
    depreciation = int(facts["caf"]) - result
    # Left among the customers and the loans, a rescue would hide the shortfall that called for it.
    factored, lent = int(facts.get("forced_factoring", 0)), int(facts.get("rescue_credit", 0))
    steps = {
        "depreciation": depreciation,
        "customers": -rise["receivables"] - factored,
        "stock": -rise["stock_value"],
        "suppliers": rise["payables"],
        "state": rise["receivables"] + rise["stock_value"] - rise["payables"] - rise["bfr"],
        "investment": rise["frng"] - rise["equity"] - rise["debt"] - depreciation,
        "loans": rise["debt"] - lent,
        "owners": rise["equity"] - result,
        "rescue": factored + lent,
    }
    moved = {key: amount for key, amount in steps.items() if amount}
    return CashBridge(result, moved, before["net_cash"], int(facts["net_cash"]))


def step_label(key: str) -> str:
    return {
        "depreciation": _("Amortissements"),
        "customers": _("Clients"),
        "stock": _("Stock"),
        "suppliers": _("Fournisseurs"),
        "state": _("Impôts et taxes"),
        "investment": _("Investissements"),
        "loans": _("Emprunts"),
        "owners": _("Associés"),
        "rescue": _("Secours de la banque"),
    }[key]


def step_words(key: str, amount: int, *, is_rescued: bool = False) -> tuple[str, str]:
    """What a step did, and why the result does not show it."""
    match key, amount > 0:
        case "depreciation", _:
            fact = _("L’usure du matériel compte pour %(amount)s.")
            why = _("Elle baisse le résultat, mais aucun argent ne sort.")
        case "customers", True:
            fact = _("Vos clients vous doivent %(amount)s de moins.")
            why = _("D’anciennes factures sont devenues de l’argent. Ce n’est pas un bénéfice.")
        case "customers", False:
            fact = _("Vos clients vous doivent %(amount)s de plus.")
            if is_rescued:  # They now owe part of it to the bank.
                fact = _("%(amount)s sont restés chez vos clients.")
            why = _("Une vente compte dès la facture. L’argent, lui, arrive plus tard.")
        case "stock", True:
            fact = _("Votre stock a libéré %(amount)s.")
            why = _("Vous avez vendu des produits que vous aviez déjà.")
        case "stock", False:
            fact = _("%(amount)s de plus dorment dans votre stock.")
            why = _("Un stock se paie avant de se vendre.")
        case "suppliers", True:
            fact = _("Vous devez %(amount)s de plus à vos fournisseurs.")
            why = _("Cet argent n’est pas encore sorti. Il faudra le verser.")
        case "suppliers", False:
            fact = _("Vous devez %(amount)s de moins à vos fournisseurs.")
            why = _("Payer d’anciens achats fait sortir de l’argent, sans changer le résultat.")
        case "state", True:
            fact = _("Les impôts vous laissent %(amount)s, pour l’instant.")
            why = _("Les comptes avec l’État se règlent plus tard.")
        case "state", False:
            fact = _("Les impôts ont pris %(amount)s de trésorerie.")
            why = _("Les comptes avec l’État ne se règlent pas au tour qu’ils concernent.")
        case "investment", _:
            fact = _("Vous avez investi %(amount)s.")
            why = _("Le matériel se paie en une fois. Le résultat étale ce coût sur des années.")
        case "loans", True:
            fact = _("Vos emprunts ont apporté %(amount)s.")
            why = _("Cet argent n’est pas gagné. Il faudra le rendre.")
        case "loans", False:
            fact = _("Vous avez remboursé %(amount)s d’emprunts.")
            why = _("Rembourser fait sortir de l’argent. Seuls les intérêts baissent le résultat.")
        case "owners", True:
            fact = _("Vos associés ont apporté %(amount)s.")
            why = _("C’est du capital, pas un bénéfice.")
        case "owners", False:
            fact = _("Vous avez versé %(amount)s à vos associés.")
            why = _("Un dividende partage un bénéfice passé. Ce n’est pas une charge.")
        case _:
            fact = _("La banque a dû vous avancer %(amount)s.")
            why = _("Votre découvert était dépassé. Ce secours coûte cher.")
    return fact % {"amount": euros(abs(amount))}, why
