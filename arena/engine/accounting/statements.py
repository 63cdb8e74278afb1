"""Every statement, as sums of the ledger. No figure of the accounts is computed anywhere else."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Literal, NamedTuple

from arena.engine.accounting.accounts import BANK, EQUITY, FINISHED_GOODS, INCOME_AND_CHARGES, SALES
from arena.engine.accounting.ledger import CARRYING_JOURNALS, Balances, Entry, total
from arena.engine.accounting.money import Cents

Emphasis = Literal["", "subtotal", "total"]


class Accounts(NamedTuple):
    """A company's ledger, summed: what moved during a round, and where it stands after it."""

    movements: Balances
    balances: Balances


_NO_BOOKS = Accounts({}, {})


@dataclass(frozen=True, slots=True)
class Figure:
    key: str
    label: str
    basis: Literal["movements", "balances"]
    sign: Literal[1, -1]  # 1 reads debits as positive, −1 credits.
    prefixes: tuple[str, ...]
    # The bank account is an asset or a debt: it counts here only when it is on this figure's side.
    with_bank: bool = False
    emphasis: Emphasis = ""
    apart: tuple[str, ...] = ()  # Sub-accounts that have a line of their own.

    def accounts_in(self, accounts: Accounts) -> tuple[str, ...]:
        if self.with_bank and self.sign * accounts.balances.get(BANK, 0) > 0:
            return (*self.prefixes, BANK)
        return self.prefixes

    def counts(self, account: str, accounts: Accounts) -> bool:
        return account.startswith(self.accounts_in(accounts)) and not account.startswith(self.apart)

    def amount(self, accounts: Accounts) -> Cents:
        sums = accounts.movements if self.basis == "movements" else accounts.balances
        apart = total(sums, self.apart) if self.apart else 0
        return self.sign * (total(sums, self.accounts_in(accounts)) - apart)

    def contribution(self, accounts: Accounts, entry: Entry) -> Cents | None:
        """What `entry` adds to this figure, or None if it touches none of its accounts."""
        if self.basis == "movements" and entry.journal in CARRYING_JOURNALS:
            return None
        amounts = [amount for account, amount in entry.lines if self.counts(account, accounts)]
        return self.sign * sum(amounts) if amounts else None


class FigureSet:
    """Several figures' amounts in one pass over the accounts, as every forecast needs them."""

    def __init__(self, *figures: Figure) -> None:
        self._keys = [figure.key for figure in figures]
        self._with_bank = [figure for figure in figures if figure.with_bank]
        self._fed_by = cache(partial(_fed_by, [each for each in figures if not each.with_bank]))

    def amounts(self, accounts: Accounts) -> dict[str, Cents]:
        amounts = dict.fromkeys(self._keys, 0)
        for basis, sums in zip(accounts._fields, accounts, strict=True):
            for account, amount in sums.items():
                for key, sign in self._fed_by(basis, account):
                    amounts[key] += sign * amount
        return amounts | {figure.key: figure.amount(accounts) for figure in self._with_bank}


def _fed_by(figures: Iterable[Figure], basis: str, account: str) -> list[tuple[str, int]]:
    return [(f.key, f.sign) for f in figures if f.basis == basis and f.counts(account, _NO_BOOKS)]


class Section(NamedTuple):
    title: str
    figures: tuple[Figure, ...]


class Statement(NamedTuple):
    key: str
    title: str
    note: str
    sections: tuple[Section, ...]
    makers_note: str = ""  # It concerns only a company that makes what it sells.

    def note_for(self, periods: Iterable[Accounts]) -> str:
        is_maker = any(
            SALES in each.movements or FINISHED_GOODS in each.balances for each in periods
        )
        return f"{self.makers_note} {self.note}".strip() if is_maker else self.note


def _group_but(group: str, *shown_apart: str) -> list[str]:
    """The rest of a class or group, so that no account falls between two lines."""
    return [prefix for digit in range(10) if (prefix := f"{group}{digit}") not in shown_apart]


def _inflow(key: str, label: str, prefixes: Iterable[str], emphasis: Emphasis = "") -> Figure:
    return Figure(key, label, "movements", -1, tuple(prefixes), emphasis=emphasis)


def _charge(key: str, label: str, prefixes: Iterable[str], emphasis: Emphasis = "") -> Figure:
    return Figure(key, label, "movements", 1, tuple(prefixes), emphasis=emphasis)


def _asset(
    key: str, label: str, prefixes: Iterable[str], emphasis: Emphasis = "", *, bank: bool = False
) -> Figure:
    return Figure(key, label, "balances", 1, tuple(prefixes), bank, emphasis)


def _fund(
    key: str, label: str, prefixes: Iterable[str], emphasis: Emphasis = "", *, bank: bool = False
) -> Figure:
    return Figure(key, label, "balances", -1, tuple(prefixes), bank, emphasis)


_OUTPUT = ("70", "71", "72")
_CONSUMPTION = ("60", "61", "62")
_VALUE_ADDED = (*_OUTPUT, *_CONSUMPTION)
_EBE = (*_VALUE_ADDED, "74", "63", "64")
_OPERATING_INCOME = (*_OUTPUT, "74", "75")
_OPERATING_CHARGES = (*_CONSUMPTION, "63", "64", "65", "68")
_OPERATING = (*_OPERATING_INCOME, *_OPERATING_CHARGES)
_FINANCIAL = ("66", "76")
# Since 2025 a disposal is part of the operating result, but its cash is a flow of investment.
_DISPOSALS = ("657", "757")
_OTHER_CHARGES, _OTHER_INCOME = _group_but("65", "657"), _group_but("75", "757")
_CAF = (*_EBE, *_OTHER_CHARGES, *_OTHER_INCOME, *_FINANCIAL, "67", "77", "69")
_VARIABLE = ("60", "6222", "71")
_FIXED_SERVICES = (*_group_but("62", "622"), *_group_but("622", "6222"))
_GOODS_COST = ("607", "6037")
_FIXED_OPERATING = ("61", *_FIXED_SERVICES, "63", "64", "65", "68", "72", "74", "75")
_GROSS_ASSETS = _group_but("2", "28")
_VAT_OWED_TO_US = ("4456",)
_VAT_WE_OWE = ("4455", "4457")
_OPERATING_ASSETS = ("3", "41", *_VAT_OWED_TO_US)
_STAFF_DEBTS = ("42", "43")
_OPERATING_DEBTS = ("40", *_STAFF_DEBTS, *_VAT_WE_OWE)
_STABLE_FUNDS = (*EQUITY, "28", "16")

REVENUE = _inflow("revenue", "Chiffre d’affaires", ["70"])
STORED_OUTPUT = _inflow("stored_output", "Production stockée", ["71"])
GOODS_SOLD = _inflow("goods_sold", "Ventes de marchandises", ["707"])
GOODS_COST = _charge("goods_cost", "Coût d’achat des marchandises vendues", _GOODS_COST)
TRADE_MARGIN = _inflow("trade_margin", "Marge commerciale", ("707", *_GOODS_COST))
COMMISSIONS = _charge("commissions", "Commissions sur ventes", ["6222"])
STAFF_COSTS = _charge("staff_costs", "Charges de personnel", ["64"])
DEPRECIATION = _charge("depreciation", "Dotations aux amortissements", ["68"])
OPERATING_RESULT = _inflow("operating_result", "Résultat d’exploitation", _OPERATING, "subtotal")
FINANCIAL_RESULT = _inflow("financial_result", "Résultat financier", _FINANCIAL, "subtotal")
CURRENT_RESULT = _inflow(
    "current_result", "Résultat courant avant impôts", (*_OPERATING, *_FINANCIAL), "subtotal"
)
EXCEPTIONAL_RESULT = _inflow("exceptional_result", "Résultat exceptionnel", ["67", "77"])
INCOME_TAX = _charge("income_tax", "Impôt sur les bénéfices", ["69"])
NET_INCOME = _inflow("net_income", "Résultat net", INCOME_AND_CHARGES, "total")
EBE = _inflow("ebe", "Excédent brut d’exploitation (EBE)", _EBE, "subtotal")
CAF = _inflow("caf", "Capacité d’autofinancement (CAF)", _CAF, "total")
VARIABLE_COSTS = _charge("variable_costs", "Charges variables des ventes", _VARIABLE)
CONTRIBUTION = _inflow("contribution", "Marge sur coût variable", ("70", *_VARIABLE), "subtotal")
FIXED_COSTS = _charge("fixed_costs", "Charges fixes d’exploitation", _FIXED_OPERATING)
STOCK_VALUE = _asset("stock_value", "Stocks", ["3"])
RECEIVABLES = _asset("receivables", "Créances clients", ["41"])
TOTAL_ASSETS = _asset(
    "total_assets", "Total de l’actif", ("2", *_OPERATING_ASSETS, "50"), "total", bank=True
)
TOTAL_EQUITY = _fund("equity", "Capitaux propres", EQUITY, "subtotal")
DEBT = _fund("debt", "Emprunts", ["16"])
PAYABLES = _fund("payables", "Dettes fournisseurs", ["40"])
FRNG = _fund("frng", "Fonds de roulement net global (FRNG)", (*EQUITY, "16", "2"), "total")
BFR = _asset("bfr", "Besoin en fonds de roulement (BFR)", ["3", "4"], "total")
NET_CASH = _asset("net_cash", "Trésorerie nette", ["5"], "total")
CASH_CHANGE = _charge("cash_change", "Variation de la trésorerie nette", ["5"], "total")

_OTHER_OPERATING = _inflow(
    "other_operating", "Autres produits, nets des autres charges", (*_OTHER_CHARGES, *_OTHER_INCOME)
)
_DISPOSAL_PROCEEDS = _inflow(
    "disposal_proceeds", "Produits des cessions d’immobilisations", ["757"]
)
_DISPOSED_ASSETS = _charge(
    "disposed_assets", "Valeur comptable des immobilisations cédées", ["657"]
)
_TAXES = _charge("taxes", "Impôts, taxes et versements assimilés", ["63"])
_FINANCIAL_INCOME = _inflow("financial_income", "Produits financiers", ["76"])
_FINANCIAL_CHARGES = _charge("financial_charges", "Charges financières", ["66"])
_BELOW_FINANCIAL = (CURRENT_RESULT, EXCEPTIONAL_RESULT, INCOME_TAX, NET_INCOME)

_INCOME = (
    REVENUE,
    STORED_OUTPUT,
    _DISPOSAL_PROCEEDS,
    _inflow("other_income", "Autres produits", ["72", "74", *_OTHER_INCOME]),
    _inflow("operating_income", "Total des produits d’exploitation", _OPERATING_INCOME, "subtotal"),
)
_OTHER_PURCHASES = (*_group_but("60", "601", "603", "607"), *_group_but("603", "6037"))
_ARTISTS_FEES = _charge("artists_fees", "Cachets des artistes", ["6042"])
_SOLD_OUTPUT = _group_but("70", "707")
_CHARGES = (
    _charge("goods_bought", "Achats de marchandises", ["607"]),
    _charge("goods_change", "Variation des stocks de marchandises", ["6037"]),
    _charge("materials", "Achats de matières premières", ["601"]),
    replace(
        _charge("other_purchases", "Énergie, fournitures et sous-traitance", _OTHER_PURCHASES),
        apart=_ARTISTS_FEES.prefixes,
    ),
    _ARTISTS_FEES,
    COMMISSIONS,
    _charge("marketing_costs", "Publicité (marketing)", ["623"]),
    _charge(
        "external_costs",
        "Autres charges externes",
        ["61", *(each for each in _FIXED_SERVICES if each != "623")],
    ),
    _TAXES,
    _charge("wages", "Salaires", _group_but("64", "645")),
    _charge("social_charges", "Cotisations sociales", ["645"]),
    DEPRECIATION,
    _DISPOSED_ASSETS,
    _charge("other_costs", "Autres charges", _OTHER_CHARGES),
    _charge(
        "operating_charges", "Total des charges d’exploitation", _OPERATING_CHARGES, "subtotal"
    ),
)
_INTERMEDIATE_BALANCES = (
    GOODS_SOLD,
    GOODS_COST,
    TRADE_MARGIN,
    _inflow("sold_output", "Production vendue", _SOLD_OUTPUT),
    STORED_OUTPUT,
    _inflow("output", "Production de l’exercice", (*_SOLD_OUTPUT, "71", "72")),
    _charge(
        "consumption",
        "Consommations en provenance de tiers",
        ("601", *_OTHER_PURCHASES, "61", "62"),
    ),
    _inflow("value_added", "Valeur ajoutée", _VALUE_ADDED, "subtotal"),
    _inflow("subsidies", "Subventions d’exploitation", ["74"]),
    _TAXES,
    STAFF_COSTS,
    EBE,
    _OTHER_OPERATING,
    DEPRECIATION,
    _DISPOSAL_PROCEEDS,
    _DISPOSED_ASSETS,
    OPERATING_RESULT,
    FINANCIAL_RESULT,
    *_BELOW_FINANCIAL,
)
_RESULTS = (
    OPERATING_RESULT,
    _FINANCIAL_INCOME,
    _FINANCIAL_CHARGES,
    FINANCIAL_RESULT,
    *_BELOW_FINANCIAL,
)
_CAF_FROM_EBE = (EBE, _OTHER_OPERATING, FINANCIAL_RESULT, EXCEPTIONAL_RESULT, INCOME_TAX, CAF)
_CAF_FROM_RESULT = (NET_INCOME, DEPRECIATION, _DISPOSED_ASSETS, _DISPOSAL_PROCEEDS, CAF)
_ASSETS = (
    _asset("gross_assets", "Immobilisations brutes", _GROSS_ASSETS),
    _asset("accumulated_depreciation", "Amortissements cumulés", ["28"]),
    _asset("fixed_assets", "Actif immobilisé net", ["2"], "subtotal"),
    STOCK_VALUE,
    RECEIVABLES,
    _asset("vat_credit", "Autres créances (crédit de TVA)", _VAT_OWED_TO_US),
    _asset("placements", "Valeurs mobilières de placement", ["50"]),
    _asset("cash", "Disponibilités", [], bank=True),
    _asset("current_assets", "Actif circulant", (*_OPERATING_ASSETS, "50"), "subtotal", bank=True),
    TOTAL_ASSETS,
)
_DEBTS = ("16", "519", *_OPERATING_DEBTS, "444")
_LIABILITIES = (
    _fund("capital", "Capital", ["101"]),
    _fund("reserves", "Réserve légale", ["106"]),
    _fund("retained_earnings", "Report à nouveau", ["11"]),
    _fund("year_result", "Résultat de l’exercice", ("12", *INCOME_AND_CHARGES)),
    TOTAL_EQUITY,
    DEBT,
    _fund("bank_credit", "Concours bancaires (découvert, escompte)", ["519"], bank=True),
    PAYABLES,
    _fund("tax_debts", "Dettes fiscales et sociales", (*_STAFF_DEBTS, *_VAT_WE_OWE, "444")),
    _fund("total_debts", "Total des dettes", _DEBTS, "subtotal", bank=True),
    _fund("total_liabilities", "Total du passif", (*EQUITY, *_DEBTS), "total", bank=True),
)
_STABLE = (
    _fund("own_funds", "Capitaux propres", EQUITY),
    _fund("depreciation_funds", "Amortissements cumulés", ["28"]),
    _fund("financial_debts", "Dettes financières, hors concours bancaires", ["16"]),
    _fund("stable_funds", "Ressources stables", _STABLE_FUNDS, "subtotal"),
    _asset("stable_uses", "Emplois stables (immobilisations brutes)", _GROSS_ASSETS, "subtotal"),
    FRNG,
)
_CYCLE = (
    _asset("operating_assets", "Actif circulant d’exploitation", _OPERATING_ASSETS),
    _fund("operating_debts", "Dettes d’exploitation", _OPERATING_DEBTS),
    _asset(
        "bfre", "BFR d’exploitation (BFRE)", (*_OPERATING_ASSETS, *_OPERATING_DEBTS), "subtotal"
    ),
    _fund("other_debts", "Dettes hors exploitation (impôt sur les bénéfices)", ["444"]),
    _asset("bfrhe", "BFR hors exploitation (BFRHE)", ["444"], "subtotal"),
    BFR,
)
_CASH = (
    _asset("cash_assets", "Trésorerie active (disponibilités, placements)", ["50"], bank=True),
    _fund("cash_debts", "Trésorerie passive (découvert, escompte)", ["519"], bank=True),
    NET_CASH,
)
_OPERATING_FLOWS = (
    _inflow("caf_flow", "Capacité d’autofinancement", _CAF),
    _inflow("stock_flow", "Variation des stocks", ["3"]),
    _inflow("receivables_flow", "Variation des créances clients", ["41"]),
    _inflow("payables_flow", "Variation des dettes fournisseurs", ["40"]),
    _inflow("tax_flow", "Variation des autres créances et dettes", _group_but("4", "40", "41")),
    _inflow("operating_flow", "Flux de trésorerie de l’activité", (*_CAF, "3", "4"), "subtotal"),
)
_OTHER_FLOWS = (
    _inflow("investment_flow", "Flux d’investissement", (*_GROSS_ASSETS, *_DISPOSALS), "subtotal"),
    _inflow("debt_flow", "Emprunts reçus, moins les remboursements", ["16"]),
    _inflow("capital_flow", "Augmentation de capital", ["10"]),
    _inflow("dividend_flow", "Dividendes versés", ["11"]),
    _inflow("financing_flow", "Flux de financement", ["10", "11", "16"], "subtotal"),
    CASH_CHANGE,
    _asset("closing_cash", "Trésorerie nette en fin de période", ["5"], "total"),
)

STATEMENTS = (
    Statement(
        "resultat",
        "Compte de résultat",
        "Quand le scénario en prévoit un, l’impôt est calculé à chaque tour sur le bénéfice "
        "cumulé de l’exercice, moins les déficits antérieurs : un tour en perte peut "
        "donc en reprendre une partie.",
        (
            Section("Produits d’exploitation", _INCOME),
            Section("Charges d’exploitation", _CHARGES),
            Section("Résultats", _RESULTS),
        ),
        "Ce qui reste à vendre est évalué à son seul coût variable : c’est une "
        "simplification, qui donne le même résultat que le compte de résultat différentiel.",
    ),
    Statement(
        "bilan",
        "Bilan",
        "Le résultat de l’exercice cumule les tours depuis le début de l’année. "
        "Il est affecté au premier jour de l’année suivante.",
        (Section("Actif", _ASSETS), Section("Passif", _LIABILITIES)),
    ),
    Statement(
        "tresorerie",
        "Flux de trésorerie",
        "Un montant positif apporte de la trésorerie ; un montant négatif en consomme.",
        (
            Section("Activité", _OPERATING_FLOWS),
            Section("Investissement et financement", _OTHER_FLOWS),
        ),
    ),
    Statement(
        "differentiel",
        "Résultat différentiel",
        "Les charges fixes sont toutes les charges d’exploitation qui ne suivent pas le "
        "volume, marketing et amortissements compris, nettes des autres produits d’exploitation. "
        "Les intérêts et l’impôt n’en font pas partie.",
        (Section("", (REVENUE, VARIABLE_COSTS, CONTRIBUTION, FIXED_COSTS, OPERATING_RESULT)),),
    ),
    Statement(
        "sig",
        "SIG et CAF",
        "Les charges sont en positif et se retranchent. La CAF se calcule de deux façons : en "
        "retirant de l’EBE ce qui reste à décaisser, ou en ajoutant au résultat net les dotations, "
        "qui ne sont pas décaissées. Une cession d’immobilisation n’y entre pas : on ajoute sa "
        "valeur comptable et on retire son prix.",
        (
            Section("Soldes intermédiaires de gestion", _INTERMEDIATE_BALANCES),
            Section("CAF à partir de l’EBE", _CAF_FROM_EBE),
            Section("CAF à partir du résultat net", _CAF_FROM_RESULT),
        ),
    ),
    Statement(
        "fonctionnel",
        "Bilan fonctionnel",
        "FRNG − BFR = trésorerie nette. Les immobilisations sont prises en valeur brute et les "
        "amortissements comptent parmi les ressources stables. Les effets escomptés restent "
        "dans les créances jusqu’à leur échéance.",
        (
            Section("Fonds de roulement", _STABLE),
            Section("Besoin en fonds de roulement", _CYCLE),
            Section("Trésorerie", _CASH),
        ),
    ),
)

FIGURES = {
    figure.key: figure
    for statement in STATEMENTS
    for section in statement.sections
    for figure in section.figures
}
