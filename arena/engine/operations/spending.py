"""A round's operating charges."""

from collections.abc import Iterable, Mapping

from arena.engine.accounting import accounts
from arena.engine.accounting.bookkeeper import Bookkeeper
from arena.engine.accounting.ledger import BANK_JOURNAL
from arena.engine.accounting.money import Cents, whole
from arena.engine.accounting.stock import Stock
from arena.engine.inputs.plan import Plan
from arena.engine.inputs.setup import Setup
from arena.engine.market.events import Effects
from arena.engine.operations.supply import Supply
from arena.engine.state import Company


def buy_inputs(books: Bookkeeper, plan: Plan, supply: Supply) -> None:
    economy = books.setup.economy
    term = economy.suppliers[plan.supplier].payment_days
    tax, (label, account) = economy.tax, economy.chart.purchases
    for product, batch in supply.batches.items():
        food = whole(batch.materials * tax.food_share) if books.setup.vat else 0
        if economy.plant:  # Its materials come from the store.
            books.buy(f"supplies.{product}", accounts.SUPPLIES, batch.supplies)
            books.buy(f"subcontracting.{product}", accounts.SUBCONTRACTING, batch.subcontracting)
            continue
        books.buy(label, account, batch.materials - food, term)
        books.buy(f"{label}.food", account, food, term, tax.food_vat_rate)
        books.buy("supplies", accounts.SUPPLIES, batch.supplies)
        books.buy(*economy.chart.subcontracting, batch.subcontracting)
        planned = plan.products[product].production
        if economy.holds_stock and batch.launched > planned:
            books.notice("order_raised", batch.launched)
        elif economy.trade == "resale" and batch.launched < planned:
            books.notice("shelves_full", batch.launched)
        elif economy.trade == "making" and batch.launched < planned:
            books.notice("capacity_reached", batch.launched)
    if economy.plant and sum([x.production for x in plan.products.values()]) > supply.capacity:
        books.notice("capacity_reached", supply.capacity)


def pay_staff(books: Bookkeeper, company: Company, plan: Plan) -> Cents:
    """Returns the pay and its social charges."""
    staff = books.setup.economy.staff
    wages = books.setup.flow(company.headcount * staff.wage * plan.pay / 100)
    charges = whole(wages * staff.social_rate)
    books.post(
        books.end,
        BANK_JOURNAL,
        "wages",
        (accounts.WAGES, wages),
        (accounts.SOCIAL_CHARGES, charges),
        (accounts.BANK, -wages - charges),
    )
    books.buy("recruitment", accounts.RECRUITMENT, plan.hiring * staff.hiring_cost)
    dismissed = min(plan.dismissals, company.headcount)
    books.pay("severance", accounts.SEVERANCE, dismissed * staff.severance)
    if dismissed < plan.dismissals:
        books.notice("dismissals_reduced", dismissed)
    return wages + charges


def overheads_of(setup: Setup, effects: Effects) -> Cents:
    return setup.flow(setup.economy.workshop.overheads * effects.get("overheads", 1))


def spend_budgets(
    books: Bookkeeper, plan: Plan, stock: Mapping[str, Stock], effects: Effects
) -> None:
    setup, economy = books.setup, books.setup.economy
    storage = sum([held.units * economy.products[key].storage_cost for key, held in stock.items()])
    studies = sum([cost for key, cost in economy.studies.items() if getattr(plan, key)])
    for label, account, amount in (
        ("overheads", accounts.OVERHEADS, overheads_of(setup, effects)),
        ("storage", accounts.OVERHEADS, setup.flow(storage)),
        ("marketing", accounts.ADVERTISING, 0 if economy.markets else plan.marketing),
        ("maintenance", accounts.MAINTENANCE, plan.maintenance),
        ("quality", accounts.QUALITY_CONTROL, plan.quality),
        ("rse", accounts.RSE_ACTIONS, plan.rse),
        ("training", accounts.TRAINING, plan.training),
        ("research", accounts.RESEARCH, plan.research),
        ("studies", accounts.CONSULTANTS, setup.flow(studies)),
    ):
        if amount:
            books.buy(label, account, amount)
    premium = setup.flow(economy.insurance[plan.insurance].premium)
    books.pay("insurance_premium", accounts.INSURANCE, premium)


def bear_losses(books: Bookkeeper, plan: Plan, incidents: Iterable[str]) -> None:
    economy = books.setup.economy
    policy = economy.insurance[plan.insurance]
    for key in incidents:
        event = economy.events[key]
        loss = books.setup.flow(event.loss)
        books.pay(f"event.{key}", accounts.OTHER_CHARGES, loss)
        if loss and key in policy.events:
            payout = whole(loss * policy.cover)
            books.receive(("indemnity", f"event.{key}"), accounts.INSURANCE_PAYOUTS, payout)
            books.notice("insurance_paid", payout)
