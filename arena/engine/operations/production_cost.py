"""Production cost, as the Plan comptable général values a stock (articles 213-32 and 214-22).

Goods bear their variable cost, and the workshops' fixed costs at normal activity. Idle capacity
stays a charge of the round. The two parts have their own accounts, so that the marge sur coût
variable is still a sum of the ledger.
"""

from collections.abc import Collection, Mapping
from dataclasses import replace
from operator import sub
from typing import NamedTuple

from arena.engine.accounting import accounts
from arena.engine.accounting.bookkeeper import Bookkeeper
from arena.engine.accounting.ledger import GENERAL_JOURNAL
from arena.engine.accounting.money import Cents, apportion, prorate, whole
from arena.engine.accounting.stock import Stock
from arena.engine.inputs.setup import Setup
from arena.engine.operations.supply import Supply
from arena.engine.operations.workshops import HOUR, available_hours, hourly_cost, minutes_of
from arena.engine.records import CentreRound, Goods, GoodsRound, Invoice, StoreRound
from arena.engine.state import Company, Holding

Hours = dict[str, dict[str, int]]  # By workshop, then by product.


class Valuation(NamedTuple):
    stock: dict[str, Stock]
    holdings: dict[str, Holding]
    goods: dict[str, GoodsRound]


def run_workshops(
    books: Bookkeeper, company: Company, supply: Supply, store: StoreRound
) -> tuple[Supply, Hours]:
    """The batches at their true variable cost, with the hours that they took."""
    setup, batches = books.setup, {}
    rates = {key: hourly_cost(setup, key, shop.automation) for key, shop in company.shops.items()}
    hours: Hours = {key: {} for key in rates}
    for product, batch in supply.batches.items():
        running = 0
        if batch.launched:
            for key, minutes in minutes_of(setup, company, product).items():
                hours[key][product] = worked = whole(batch.launched * minutes / HOUR)
                running += worked * rates[key]
            batch = batch.at_cost(store.used[product].value, batch.supplies + running)
        batches[product] = batch
    for key, worked_on in hours.items():
        cost = sum(worked_on.values()) * rates[key]
        books.buy(f"operators.{key}", accounts.TEMPORARY_STAFF, cost)
    return replace(supply, batches=batches), hours


def absorb(
    setup: Setup,
    company: Company,
    hours: Hours,
    uptime: float,
    own_costs: Mapping[str, Mapping[str, Cents]],
    by_share: Mapping[str, Cents],
    in_full: Mapping[str, Cents],
) -> dict[str, CentreRound]:
    """Each workshop takes its `share` of `by_share`. They split all of `in_full` between them."""
    shares = [centre.share for centre in setup.economy.workshops.values()]
    split = {kind: [whole(cost * share) for share in shares] for kind, cost in by_share.items()}
    split |= {kind: apportion(cost, shares) for kind, cost in in_full.items()}
    available, centres = available_hours(setup, company, uptime), {}
    for place, key in enumerate(setup.economy.workshops):
        shop, worked = company.shops[key], hours[key]
        fixed = {kind: parts[place] for kind, parts in split.items()}
        for kind, cost in own_costs[key].items():
            fixed[kind] = fixed.get(kind, 0) + cost
        installed = setup.flow(shop.hours)
        normal = max(1, whole(installed * setup.plant.normal_load))
        borne = prorate(sum(fixed.values()), min(normal, sum(worked.values())), normal)
        absorbed = dict(zip(worked, apportion(borne, list(worked.values())), strict=True))
        rate = hourly_cost(setup, key, shop.automation)
        centres[key] = CentreRound(installed, available[key], normal, rate, worked, fixed, absorbed)
    return centres


def value_goods(
    books: Bookkeeper,
    company: Company,
    supply: Supply,
    left: Mapping[str, Stock],
    centres: Mapping[str, CentreRound],
    demand: Mapping[str, int],
    ended: Collection[str],
) -> Valuation:
    """`left` is at variable cost. `demand` is by product: a stock beyond it is written down, as is
    all the stock of a version that has `ended`, which a dealer clears in the next round."""
    loss, valued = 1 - books.setup.plant.salvage, Valuation(dict(left), {}, {})
    for key, batch in supply.batches.items():
        held, (units, value) = company.holdings.get(key, _NOTHING), company.stock[key]
        old = held.obsolete
        if not (units or batch.launched or batch.units or old.units):
            continue
        fixed = sum([each.absorbed.get(key, 0) for each in centres.values()])
        made = Goods(batch.units, batch.cost, fixed)
        whole_stock = Goods(units + made.units, value + made.variable, held.fixed + fixed)
        kept = prorate(whole_stock.fixed, left[key].units, whole_stock.units or 1)
        closing = Goods(*left[key], kept)
        doubtful = closing.units if key in ended else max(0, closing.units - demand.get(key, 0))
        write_down = whole(prorate(closing.value, doubtful, closing.units or 1) * loss)
        if old.units:
            _clear(books, key, old, old.value - held.write_down)
        _post(books, key, kept - held.fixed - old.fixed, held.write_down, write_down)
        valued.goods[key] = GoodsRound(
            Goods(units + old.units, value + old.variable, held.fixed + old.fixed),
            made,
            Goods(*map(sub, whole_stock, closing)),
            old,
            closing,
            doubtful,
            write_down,
            held.write_down,
        )
        if closing.units and key in ended:
            valued.stock[key], valued.holdings[key] = Stock(), Holding(0, write_down, closing)
            books.notice("stock_obsolete", closing.units)
        elif closing.units:
            valued.holdings[key] = Holding(kept, write_down)
    return valued


_NOTHING = Holding(0, 0)


def _clear(books: Bookkeeper, key: str, old: Goods, price: Cents) -> None:
    chart = books.setup.economy.chart
    books.sell(f"clearance.{key}", price, 0)
    books.invoices.append(Invoice(key, "", "", old.units, price))
    lines = (chart.stock_change, old.variable), (chart.stock, -old.variable)
    books.post(books.end, GENERAL_JOURNAL, f"cleared_stock.{key}", *lines)


def _post(books: Bookkeeper, key: str, change: Cents, reversal: Cents, write_down: Cents) -> None:
    """Last round's write-down is reversed in full, and the new one is booked in full."""
    for label, debit, credit, amount in (
        ("absorption", accounts.FINISHED_GOODS, accounts.ABSORBED_CHANGE, change),
        ("reversal", accounts.GOODS_WRITTEN_DOWN, accounts.REVERSALS, reversal),
        ("write_down", accounts.WRITE_DOWNS, accounts.GOODS_WRITTEN_DOWN, write_down),
    ):
        books.transfer(books.end, GENERAL_JOURNAL, f"{label}.{key}", debit, credit, amount)
