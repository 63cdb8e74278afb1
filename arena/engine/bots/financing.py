"""How a bot pays for its plan: it reads its own forecast, as a team would."""

from collections.abc import Mapping, Sequence

from arena.engine.accounting import accounts
from arena.engine.accounting.ledger import total
from arena.engine.accounting.money import Cents, whole
from arena.engine.bots.market import MarketPicture
from arena.engine.bots.selling import Sale
from arena.engine.finance.funding import borrowing_room, dividend_room
from arena.engine.inputs.levers import Value
from arena.engine.inputs.parameters import Temperament
from arena.engine.planning.forecast import Outlook, forecast

# The cash that a bot keeps against a bad surprise, as parts of its expected revenue and invoices.
REVENUE_CUSHION = 0.04
INVOICE_CUSHION = 0.2
# Sold out, it funds a demand this much larger: late payers may crowd out those who pay cash.
RUSH = 1.5
ROUNDING = 100_000


def funds_for(
    outlook: Outlook,
    temperament: Temperament,
    decision: Mapping[str, Value],
    sales: Sequence[Sale],
    picture: MarketPicture | None,
) -> dict[str, Value]:
    setup, balances = outlook.setup, outlook.company.balances
    if all(control.key != "borrowing" for control in setup.open_controls):
        return {}
    rushed = [setup.name_of("expected_sales", sale.product) for sale in sales if sale.is_short]
    rush = {name: whole(RUSH * int(decision[name])) for name in rushed}
    mix = picture.mix({sale.product: sale.price for sale in sales}) if picture else None
    expected = forecast(outlook, {**decision, **rush}, mix)
    cash = expected.trace.cash
    invoices = expected.closing.balances.get(accounts.CUSTOMERS, 0) + cash.forced_factoring
    revenue = -expected.movements.get(setup.economy.chart.sales, 0)
    cushion = whole(revenue * REVENUE_CUSHION + invoices * INVOICE_CUSHION)
    surplus = cash.before_rescue - cushion
    funds: dict[str, Value] = {}
    if surplus < 0:
        need = -surplus
        # Invoices pay for the trading cycle; a machine takes long-term money.
        if temperament.funding != "borrowing" and not expected.plan.machines:
            funds[temperament.funding] = advanced = min(_rounded_up(need), invoices)
            need = max(0, need - advanced)
        funds["borrowing"] = loan = min(_rounded_up(need), borrowing_room(setup, balances))
        funds["equity"] = _rounded_up(max(0, need - loan))
    else:
        in_hand = total(balances, (accounts.BANK, accounts.PLACEMENTS)) - cushion
        idle = max(0, min(surplus, in_hand))
        dividend = _rounded_down(min(idle, temperament.payout * dividend_room(setup, balances)))
        funds = {"dividend": dividend, "placement": _rounded_down(idle - dividend)}
    return funds


def _rounded_up(amount: Cents) -> Cents:
    return -(-amount // ROUNDING) * ROUNDING


def _rounded_down(amount: float) -> Cents:
    return int(amount // ROUNDING) * ROUNDING
