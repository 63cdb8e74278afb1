"""Where a company sells, and through whom. A scenario that lists none has one plain market."""

from typing import Annotated, NamedTuple

from pydantic import Field

from arena.engine.inputs.schema import Count, Data, Fraction, Money, Positive, Price

Multiple = Annotated[float, Field(gt=0)]


class Currency(Data):
    symbol: str
    rate: Multiple  # Euros for one unit, as the game opens.
    hedge_fee: Fraction  # The forward rate is this far under the rate of the day.


class Territory(Data):
    """The first is the home market. The others have to be entered, and their sales bear no VAT."""

    name: str
    from_level: Positive = 1
    price_level: Multiple = 1  # A product's usual price here, in the local currency.
    local_rivals: Multiple = 1  # Multiplies the outside offer.
    habits: dict[str, Multiple]  # By channel: the part of its customers who shop there.
    payment_days: Count = 0  # Of the channels that buy on credit.
    transport: Money = 0  # For a unit.
    overheads: Money = 0  # Once it is open.
    entry_cost: Money = 0
    entry_rounds: Positive = 1  # From the decision to the first sale.
    currency: Currency | None = None


class Channel(Data):
    name: str
    scale: Price  # The budget that gives it an ordinary reach.
    margin: Annotated[int, Field(ge=0, lt=100)] = 0  # The per cent of the price it usually keeps.
    on_credit: bool = False
    delivery: Money = 0  # For a unit, on top of the market's transport.


class Listing(NamedTuple):
    """What has a price of its own: a product in a market."""

    product: str
    market: str
    usual_price: int


class Line(NamedTuple):
    """What demand is counted by: a segment's customers for one product."""

    segment: str
    product: str
    listing: str
    served_first: bool


def joined(*keys: str | None) -> str:
    return ".".join(filter(None, keys))
