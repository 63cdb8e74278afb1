"""An offer's figures for one company, and the other side's reply to its answer."""

from collections.abc import Mapping
from functools import lru_cache

from arena.engine.accounting import accounts
from arena.engine.accounting.ledger import total
from arena.engine.accounting.money import Cents, price_rounding, whole
from arena.engine.draws import draw
from arena.engine.inputs.dilemmas import ASKED, Dilemma
from arena.engine.inputs.plan import Plan, read_plan
from arena.engine.inputs.setup import Setup
from arena.engine.operations.economies import earned_costs
from arena.engine.operations.workshops import running_cost
from arena.engine.state import Company, Deal

BASIS_POINTS = 10_000
LARGEST_LOT = 3  # Times the smallest.


def plan_of(
    setup: Setup, company: Company, decision: Mapping[str, object], round_number: int
) -> Plan:
    """As the company hopes to play it: a counter is taken to succeed."""
    plan = read_plan(setup, decision)
    if key := setup.dilemma_keys.get(round_number):
        return plan._replace(deal=terms_of(setup, company, key, plan.offer))
    return plan


def terms_of(setup: Setup, company: Company, key: str, answer: str) -> Deal:
    """A refusal keeps the terms that it turned down."""
    dilemma = setup.economy.dilemmas[key]
    rate = dilemma.rate + ASKED.get(answer, 0) * (dilemma.limit - dilemma.rate)
    product, units = "", 0
    if dilemma.kind == "lot":
        product = dilemma.product or next(iter(setup.economy.products))
        cost = sum(earned_costs(setup, company, product))
        if company.shops:
            cost += whole(running_cost(setup, company, product))
        step = max(1, price_rounding(cost) // 10)
        price, units = step * whole(cost * rate / step), _lot(setup, company, dilemma, product)
    elif dilemma.kind == "prompt_payment":
        price = 10 * whole(rate * BASIS_POINTS / 10)
    elif dilemma.kind == "stake":
        price = _rough(rate * stake_value(company, dilemma))
    else:
        price = _rough(rate * max(company.revenue, setup.flow(setup.economy.workshop.overheads)))
    return Deal(key, answer, price, product, units, is_struck=answer in ASKED)


def stake_value(company: Company, dilemma: Dilemma) -> float:
    """What the new shares are worth in the books, or at par if that is more."""
    balances = company.balances
    equity = max(-total(balances, accounts.EQUITY), -balances.get(accounts.CAPITAL, 0))
    return equity * dilemma.share / (1 - dilemma.share)


def settled(setup: Setup, deal: Deal, seed: int) -> Deal:
    """Every company meets the same reservation, and the same draw for the sequel."""
    dilemma = setup.economy.dilemmas[deal.key]
    reservation, roll = _draws(seed, deal.key)
    is_struck = deal.is_struck and ASKED[deal.answer] <= reservation
    sequel = dilemma.sequel
    has_sequel = is_struck == (sequel.after == "deal") and roll < sequel.probability
    return Deal(deal.key, deal.answer, deal.price, deal.product, deal.units, is_struck, has_sequel)


def cost_of_fee(setup: Setup, deal: Deal) -> Cents:
    is_pay = setup.economy.dilemmas[deal.key].charge == "bonus"
    return deal.price + (whole(deal.price * setup.economy.staff.social_rate) if is_pay else 0)


@lru_cache(maxsize=1)  # A round's companies ask in turn.
def _draws(seed: int, key: str) -> tuple[float, float]:
    return draw(seed, 0, f"offer/{key}/reservation"), draw(seed, 0, f"offer/{key}/sequel")


def _lot(setup: Setup, company: Company, dilemma: Dilemma, product: str) -> int:
    """The stock, within bounds that follow demand, so that an empty store still has an offer."""
    step, demand = setup.economy.products[product].lot, setup.by_product(company.demand)[product]
    least = step * max(1, whole(dilemma.share * demand / step))
    return min(max(company.stock[product].units, least), LARGEST_LOT * least)


def _rough(amount: float) -> Cents:
    """Three digits, in whole euros."""
    return 100 * whole(float(f"{amount / 100:.3g}"))
