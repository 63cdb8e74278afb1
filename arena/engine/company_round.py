"""One company's round, either side of the market. The forecast runs these same steps."""

from dataclasses import dataclass, field
from typing import Annotated, Any, NamedTuple

from arena.engine.accounting import year_end
from arena.engine.accounting.bookkeeper import Bookkeeper, Notice
from arena.engine.accounting.ledger import Entry
from arena.engine.accounting.money import Cents
from arena.engine.accounting.statements import OPERATING_RESULT, Accounts
from arena.engine.dilemmas.posting import pay_promised_dividends, post_deal
from arena.engine.dilemmas.sequels import with_sequels
from arena.engine.finance import funding, treasury
from arena.engine.finance.covenants import check_covenants
from arena.engine.finance.currency import settle_currencies
from arena.engine.finance.spending_limit import Funding
from arena.engine.inputs.plan import Plan
from arena.engine.inputs.setup import Setup
from arena.engine.market.customers import (
    Attraction,
    attractions,
    attractions_by_line,
    fits_of,
    trend,
)
from arena.engine.market.events import Effects, effects_of, still_ahead
from arena.engine.market.outlets import Outlets, outlets_of
from arena.engine.operations import investment, spending
from arena.engine.operations.feasibility import feasible
from arena.engine.operations.invoicing import pay_for_outlets
from arena.engine.operations.plant_round import PlantAtWork
from arena.engine.operations.sales import Sales, deliver
from arena.engine.operations.strengths import develop, resignations
from arena.engine.operations.supply import Supply, make, strain, to_order
from arena.engine.records import Exchange, Invoice, PlantRound
from arena.engine.state import IF_ANY, Company, Occurrence, Strengths


class Offer(NamedTuple):
    """A company as it goes to market."""

    company: Company
    plan: Plan
    shared_events: tuple[Occurrence, ...]
    own_events: tuple[Occurrence, ...]
    effects: Effects
    strengths: Strengths
    supply: Supply
    attraction: dict[str, Attraction]  # By line.
    refused: Funding | None = None  # The funding of a plan that the bank had to cut into this one.
    outlets: Outlets = {}
    fits: dict[str, float] = {}


@dataclass(frozen=True, slots=True)
class Trace:
    """The intermediate values from which a result is explained."""

    events: tuple[Occurrence, ...]
    supply: Supply
    attraction: dict[str, Attraction]
    sales: Sales
    cash: treasury.CashPosition
    inherited: int = 0  # Units sold to customers that a rival turned away.
    cuts: dict[str, int] = field(default_factory=dict)  # What the bank lowered levers to.
    invoices: Annotated[tuple[Invoice, ...], IF_ANY] = ()
    exchange: Annotated[dict[str, Exchange], IF_ANY] = field(default_factory=dict)  # By market.
    plant: Annotated[PlantRound | None, IF_ANY] = None


class Result(NamedTuple):
    plan: Plan
    closing: Company
    entries: list[Entry]
    movements: dict[str, Cents]
    notices: list[Notice]
    trace: Trace


def prepare(
    setup: Setup,
    company: Company,
    plan: Plan,
    shared_events: tuple[Occurrence, ...],
    own_events: tuple[Occurrence, ...],
    round_number: int,
) -> Offer:
    effects = effects_of(setup, shared_events + own_events, round_number)
    effects = with_sequels(setup, company, effects, round_number)
    plan = feasible(setup, company, plan)
    strengths = develop(setup, company, plan)
    supply = make(setup, company, plan, strengths, effects)
    ready = company, plan, shared_events, own_events, effects, strengths, supply
    if not setup.economy.markets:
        return Offer(*ready, attractions(setup, company, plan, strengths.quality, effects))
    outlets = outlets_of(setup, company, plan, effects)
    fits = fits_of(setup, company, outlets, round_number)
    drawn = attractions_by_line(setup, company, plan, strengths.quality, effects, outlets, fits)
    return Offer(*ready, drawn, None, outlets, fits)


def conclude(
    setup: Setup,
    offer: Offer,
    demand: dict[str, int],
    reference_potential: dict[str, float],
    round_number: int,
    inherited: int = 0,
) -> Result:
    """Post the round, given what each line asks of the company."""
    company, plan, effects = offer.company, offer.plan, offer.effects
    events = offer.shared_events + offer.own_events
    books = Bookkeeper(setup, company, round_number)
    supply = offer.supply
    if not setup.economy.holds_stock:
        ordered = to_order(setup, plan, demand, round_number)
        supply = make(setup, company, ordered, offer.strengths, effects)
    struck = [each.event for each in events if each.first_round == round_number]

    cuts = offer.refused.cuts() if offer.refused else {}
    if offer.refused:
        books.notice("spending_cut", offer.refused.excess)
    year_end.allocate_result(books)
    loans = funding.raise_funds(books, company, plan, effects)
    if round_number in setup.sequel_rounds:
        pay_promised_dividends(books, company, round_number)
    treasury.place_cash(books, plan)
    opening_cash = books.cash

    spending.buy_inputs(books, plan, supply)
    if plant := setup.economy.plant and PlantAtWork(books, company, plan, supply, effects):
        supply = plant.supply
    sales, stock = deliver(books, company, plan, supply, demand, effects, offer.outlets)
    payroll = spending.pay_staff(books, company, plan)
    spending.spend_budgets(books, plan, stock, effects)
    spending.bear_losses(books, plan, struck)
    assets, depreciation = investment.depreciate(books, company.assets)
    machines = investment.buy_machines(books, company, plan)
    capacity = company.capacity + len(machines) * setup.economy.workshop.machine.capacity
    # Fields of the closing company, and of the trace, that only some scenarios have.
    state: dict[str, Any] = {"stock": stock, "capacity": capacity}
    record: dict[str, Any] = {}
    if plant:
        sales, state, record["plant"] = plant.close(
            offer.strengths, sales, stock, payroll, depreciation, round_number
        )
    if offer.outlets:
        index = round(company.exchange * effects.get("exchange_rate", 1), 4)
        markets = pay_for_outlets(books, company, plan, offer.outlets)
        state |= {"markets": markets, "exchange": index, "fits": offer.fits}
        record["exchange"] = settle_currencies(books, company, plan, index)
        record["invoices"] = tuple(books.invoices)
    if plan.deal and plan.deal.is_struck:
        post_deal(books, plan.deal)

    books.declare_vat()
    books.settle_dues()
    loans = funding.service_loans(books, loans)
    cash = treasury.close_cash(books, company, plan, opening_cash, effects)
    loans = check_covenants(books, loans, company.tax_losses)
    tax_losses = year_end.charge_tax(books, company.tax_losses)

    departures = sum([setup.economy.events[key].departures for key in struck])
    staying = max(0, company.headcount - plan.dismissals - departures)
    if leavers := resignations(setup, staying, offer.strengths.morale):
        books.notice("resignations", leavers)
    operating_result = OPERATING_RESULT.amount(Accounts(books.movements, books.balances))
    sold = sum(sales.sold.values()) + sales.special_order + sales.cleared
    open_segments = {key: units for key, units in reference_potential.items() if units}
    penalty = setup.economy.market.stockout_penalty
    asked, served = setup.by_segment(demand), setup.by_segment(sales.sold)
    closing = Company(
        balances=books.closing_balances(),
        headcount=staying - leavers + plan.hiring,
        assets=assets + machines,
        loans=loans,
        dues=tuple(books.dues),
        tax_losses=tax_losses,
        pay=plan.pay,
        newcomers=plan.hiring,
        strain=strain(setup, supply.utilisation),
        operating_total=company.operating_total + operating_result,
        revenue=-books.movements.get(setup.economy.chart.sales, 0),
        sold=sold,
        total_sold=company.total_sold + sold,
        demand=demand,
        strengths=offer.strengths,
        loyalty={
            key: min(1, max(0, served[key] - penalty * (asked[key] - served[key])) / units)
            for key, units in open_segments.items()
        },
        demand_share={
            key: asked[key] / units
            for key in open_segments
            if (units := trend(setup.known, key, round_number, effects))
        },
        prices=plan.prices,
        events=still_ahead(offer.own_events, round_number),
        deals=(*company.deals, plan.deal) if plan.deal else company.deals,
        **state,
    )
    trace = Trace(events, supply, offer.attraction, sales, cash, inherited, cuts, **record)
    return Result(plan, closing, books.entries, books.movements, books.notices, trace)
