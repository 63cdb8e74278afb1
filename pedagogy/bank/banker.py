"""The robot banker. It reads the books and the plan, and knows nothing that the team does not."""

from statistics import fmean
from typing import Literal, NamedTuple

from arena.engine.accounting.statements import CAF, DEBT, TOTAL_EQUITY, Accounts
from arena.engine.finance.funding import borrowing_room, loan_rate
from arena.engine.finance.loans import Pledge, take_loan
from arena.engine.finance.treasury import in_recovery, overdraft_limit
from arena.engine.inputs.levers import Decision
from arena.engine.planning.financing_plan import PlanYear, financing_plan
from arena.engine.planning.forecast import Outlook
from arena.engine.planning.suggestion import plan_volumes
from pedagogy.bank.terms import LEAST_AMOUNT, Terms

Grade = Literal["good", "fair", "poor", ""]

GOOD_GEARING = 1
GOOD_YEARS, FAIR_YEARS = 3, 5  # Of CAF, to repay all that is owed.
OPTIMISM = 1.1  # How far above its own estimate the bank follows a team's sales.
BEST_DISCOUNT = 0.005  # Off the scenario's rate, when every ratio is good.
SURCHARGES = {"good": 0, "fair": 0.005, "poor": 0.015, "": 0}
CONCESSION = 0.005  # For the strict covenant.
# The usual covenant, then the strict one: a share of today's equity, or points above its gearing.
EQUITY_KEPT, GEARING_SLACK = (0.8, 0.95), (30, 10)


class Reason(NamedTuple):
    key: str
    value: float | None = None
    grade: Grade = ""


class Answer(NamedTuple):
    terms: Terms | None  # None for a refusal.
    reasons: list[Reason]


def plan_with(outlook: Outlook, decision: Decision, asked: Terms | None) -> list[PlanYear]:
    """A request is planned at the scenario's rate."""
    if not asked:
        return financing_plan(outlook, decision)
    rate = asked.rate or loan_rate(outlook.setup, outlook.company, outlook.effects)
    return financing_plan(outlook, decision, loan=take_loan(asked.amount, rate, asked.months))


def answer(outlook: Outlook, decision: Decision, asked: Terms, *, is_counter: bool) -> Answer:
    """To a counter it gives the nearest terms that it can sign."""
    setup, company, finance = outlook.setup, outlook.company, outlook.setup.economy.finance
    if in_recovery(company.balances):
        return Answer(None, [Reason("recovery", grade="poor")])
    room = borrowing_room(setup, company.balances) // LEAST_AMOUNT * LEAST_AMOUNT
    if not room:
        return Answer(None, [Reason("no_room", finance.debt_ceiling, "poor")])
    terms = Terms(min(asked.amount, room), min(asked.months, finance.loan_months))
    prudent = _with_credible_sales(outlook, decision)
    books = Accounts({}, company.balances)
    debt, equity = DEBT.amount(books) + terms.amount, TOTAL_EQUITY.amount(books)
    gearing = Reason("gearing", debt / equity, "good" if debt <= GOOD_GEARING * equity else "fair")
    years = plan_with(outlook, prudent, terms)
    capacity, cash = _capacity(debt, years), _lowest_cash(outlook, years)
    reasons = [gearing, capacity, cash]
    if any(loan.covenant and loan.covenant.breaches for loan in company.loans):
        reasons.append(Reason("in_breach", grade="poor"))
    if prudent != decision:
        reasons.append(Reason("sales_doubted", OPTIMISM - 1))
    if capacity.value is None or capacity.grade == cash.grade == "poor":
        return Answer(None, [*reasons, Reason("cannot_repay")])

    rate = loan_rate(setup, company, outlook.effects) - BEST_DISCOUNT
    rate += sum(SURCHARGES[each.grade] for each in reasons)
    pledge, usual, strict = _covenants(debt, equity, gearing.grade)
    limit = asked.limit if asked.promises(pledge, usual) else usual
    is_strict = asked.promises(pledge, strict)
    # Borrowing in order to place the money must never pay.
    floor = finance.placement_rate * outlook.effects.get("interest_rates", 1)
    rate, lowest = (round(max(floor, each), 4) for each in (rate, rate - CONCESSION))
    if terms.amount < asked.amount:
        reasons.append(Reason("amount_cut", finance.debt_ceiling))
    if terms.months < asked.months:
        reasons.append(Reason("term_cut", terms.months))
    if lowest < rate and not is_strict:
        reasons.append(Reason(f"strict_{pledge}", strict))
    rate = max(asked.rate, lowest if is_strict else rate)
    terms = terms._replace(rate=rate, pledge=pledge, limit=limit)
    if is_counter:
        reasons.append(Reason("counter_taken" if terms == asked else "counter_met"))
    return Answer(terms, reasons)


def _with_credible_sales(outlook: Outlook, decision: Decision) -> Decision:
    own = plan_volumes(outlook, decision)
    estimates = [name for name in own if name.startswith("expected_sales")]  # Of what is on sale.
    doubted = [name for name in estimates if int(decision.get(name, 0)) > OPTIMISM * int(own[name])]
    return {**decision, **{name: round(OPTIMISM * int(own[name])) for name in doubted}}


def _capacity(debt: int, years: list[PlanYear]) -> Reason:
    caf = fmean(CAF.amount(year.accounts) for year in years)
    if caf <= 0:
        return Reason("capacity", None, "poor")
    needed = debt / caf
    grade: Grade = "good" if needed <= GOOD_YEARS else "fair" if needed <= FAIR_YEARS else "poor"
    return Reason("capacity", needed, grade)


def _lowest_cash(outlook: Outlook, years: list[PlanYear]) -> Reason:
    cash = min(year.closing_cash for year in years)
    limit = overdraft_limit(outlook.setup, outlook.company)
    return Reason("cash", cash, "good" if cash >= 0 else "fair" if cash >= -limit else "poor")


def _covenants(debt: int, equity: int, gearing: Grade) -> tuple[Pledge, int, int]:
    if gearing == "good":
        usual, strict = (int(share * equity) // 10_000 * 10_000 for share in EQUITY_KEPT)
        return "equity", usual, strict
    usual, strict = (round(100 * debt / equity) + slack for slack in GEARING_SLACK)
    return "gearing", usual, strict
