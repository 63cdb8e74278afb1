"""Every number of an economy. Flows are for a quarter and three companies; rates are annual.

A speed is the part of a gap that closes in a round of any length, so that six months teach the
same lessons as six years.
"""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from arena.engine.indicators.yardstick import Dimension, Unit
from arena.engine.inputs.dilemmas import Dilemma
from arena.engine.inputs.families import Clue, Family, FamilyKey
from arena.engine.inputs.levers import CompanyLeverKey, Lever, ProductLeverKey
from arena.engine.inputs.markets import Channel, Territory
from arena.engine.inputs.plant import Centre, Pair, Plant, Positioning
from arena.engine.inputs.schema import Count, Data, Factor, Fraction, Item, Money, Positive, Price
from arena.engine.inputs.trades import CHARTS, ChartOfAccounts, Trade

LeverKey = ProductLeverKey | CompanyLeverKey


class Product(Data):
    name: str
    units: str  # The plural that follows a quantity.
    materials: Money
    supplies: Money
    subcontracting_cost: Money
    storage_cost: Money  # For a unit held a quarter.
    suggested_price: Price
    lot: Positive = (
        50  # Suggested volumes are rounded to it, to read as the rough figures they are.
    )
    commission: Fraction = 0  # Of its sales, kept by whoever brings the customer.
    minutes: dict[str, Factor] = {}  # In each workshop.
    position: tuple[Positive, Positive] = (1, 1)  # Where these figures hold, as the game opens.
    is_launched: bool = True  # If not, it has to be developed first.


class Threshold(Data):
    price: Price
    factor: Fraction
    span: Fraction = 0  # It starts to tell at its price, and tells in full this far above it.


class Segment(Data):
    name: str
    portrait: str
    product: str = ""  # With none, it chooses among all products by their positions.
    base: Count
    growth: Annotated[float, Field(gt=-1)]
    season: Annotated[tuple[Factor, ...], Field(min_length=1)]  # One for each beat of the story.
    later_season: Annotated[tuple[Factor, ...], Field(min_length=1)]  # Then this, in a cycle.
    elasticity: Annotated[float, Field(lt=0)]
    reference: Price
    floor: Price
    fade_from: Price
    ceiling: Price
    thresholds: tuple[Threshold, ...] = ()
    marketing: Factor
    quality: Factor
    loyalty: Factor
    image: Factor
    payment_days: Count = 0
    served_first: bool = False  # By contract, when there is not enough for everyone.
    market: str = ""  # Its prices are in that market's currency.
    ideal: Pair = (0, 0)
    drift: Pair = (0, 0)  # In a round.
    ageing: Annotated[float, Field(ge=0, lt=1)] = 0  # The appeal that a version loses in a round.

    @model_validator(mode="after")
    def _prices_are_ordered(self) -> Self:
        if not self.floor <= self.reference <= self.fade_from < self.ceiling:
            raise ValueError("prices must rise from floor to reference, fade_from and ceiling")
        return self


class Market(Data):
    reference_companies: Positive
    intensity: Annotated[float, Field(gt=0)]
    outside_offer: Annotated[float, Field(gt=0)]
    marketing_scale: Price
    noise: Fraction
    distrust: Factor  # Below the floor, attraction falls as (price ÷ floor) to this power.
    stockout_penalty: Factor  # Loyal customers lost for each one turned away.
    bargain_hunting: Factor = 0  # A markdown of 10 % adds this many tenths to demand.
    markdown_windfall: Fraction = 0  # The part of ordinary customers who take a markdown too.


class Machine(Data):
    cost: Price
    capacity: Positive
    life_months: Positive


class Workshop(Data):
    capacity: Positive
    machine: Machine
    overheads: Money
    maintenance_need: Price  # For the opening capacity; it grows with the machines.
    neglect_loss: Fraction  # Availability lost, in the long run, with no maintenance.
    wear_speed: Fraction
    strain_from: Annotated[float, Field(ge=0, lt=1)]
    strain_scrap: Fraction  # Added at full utilisation.
    wear_scrap: Fraction  # Added for each point of availability lost.


class Economies(Data):
    """How unit costs fall with the units that a company sells. By default they do not."""

    from_load: Annotated[float, Field(gt=0, le=1)] = 0.5  # The base volume, in opening capacities.
    scale: Annotated[float, Field(ge=0, le=0.5)] = 0  # Off materials, each time it is doubled.
    experience: Annotated[float, Field(ge=0, le=0.5)] = 0  # Each time all sales so far double.


class Staff(Data):
    headcount: Positive
    wage: Money  # Gross, for one person.
    social_rate: Fraction
    output: Positive  # Units, for one person.
    hiring_cost: Money
    severance: Money
    pay_morale: Factor
    pay_cut_morale: Factor  # A cut is resented, whatever level it leaves.
    dismissal_morale: Factor
    morale_speed: Fraction
    morale_drop_speed: Fraction  # Faster, or a rise given once would excuse cuts for rounds.
    morale_productivity: Factor
    leave_below: Fraction  # Under this morale, people resign.
    training_scale: Price  # For one person.
    training_productivity: Factor
    training_scrap: Fraction
    skill_speed: Fraction
    onboarding: Fraction = 0  # The part of a recruit's first round that yields nothing.
    overwork_morale: Fraction = 0  # Lost in the round after one at full utilisation.


class Quality(Data):
    scale: Price
    gain: Factor
    speed: Fraction
    morale: Factor


class Rse(Data):
    scale: Price
    speed: Fraction
    scrap: Fraction
    morale: Factor
    rate_discount: Fraction
    overdraft_bonus: Factor


class Research(Data):
    scale: Price
    speed: Fraction
    quality: Factor
    materials_saving: Fraction


class Finance(Data):
    loan_rate: Fraction
    loan_months: Positive
    debt_ceiling: Factor  # The bank lends up to this multiple of equity.
    overdraft_limit: Money
    overdraft_rate: Fraction
    discount_rate: Fraction
    factoring_fee: Annotated[float, Field(ge=0, lt=1)]
    forced_factoring_fee: Annotated[float, Field(ge=0, lt=1)]
    rescue_rate: Fraction
    placement_rate: Fraction
    equity_fee: Fraction


class Tax(Data):
    """The defaults are the law's, except that a scenario has no reduced rate until it says so."""

    rate: Fraction
    reduced_rate: Fraction = 0.15
    reduced_profit: Money = 0  # The part of a year's profit that bears the reduced rate.
    reduced_revenue: Money = 1_000_000_000  # A year's revenue above this loses the reduced rate.
    payment_days: Positive  # After the end of the year.
    vat_rate: Fraction  # On sales.
    purchase_vat_rate: Fraction = 0.2
    food_vat_rate: Fraction = 0.055
    food_share: Fraction = 0  # The part of the materials that bears that rate.
    vat_payment_days: Count
    legal_reserve_rate: Fraction
    legal_reserve_ceiling: Fraction


class OpeningBooks(Data):
    year: Positive
    equipment: Money
    equipment_months: Positive
    cash: Money
    capital: Money
    legal_reserve: Money
    retained_earnings: Money
    loan: Money

    @model_validator(mode="after")
    def _balances(self) -> Self:
        funds = self.capital + self.legal_reserve + self.retained_earnings + self.loan
        if self.equipment + self.cash != funds:
            raise ValueError("opening assets must equal opening equity and debt")
        return self


class Supplier(Data):
    name: str
    cost: Factor
    payment_days: Count
    quality: Factor
    scrap: Fraction
    risk: Factor
    responsibility: Fraction
    minimum_order: Count = 0  # Units of one product. A smaller order is raised to it.


class Policy(Data):
    name: str
    premium: Money
    cover: Fraction
    events: tuple[str, ...]


class SpecialOrder(Item):
    customer: str
    product: str
    units: Positive
    price: Price
    payment_days: Count
    penalty: Fraction  # Of the price of each unit accepted and not delivered.


Risk = Literal["wear", "discontent", "supplier", "poor_image", "good_image", "poor_quality", "buzz"]
MODIFIERS = frozenset(
    {
        "demand",
        "attraction",
        "materials_cost",
        "supplies_cost",
        "overheads",
        "machine_capacity",
        "labour_capacity",
        "good_output",
        "interest_rates",
        "payment_days",
        "exchange_rate",  # For good: the rate stays where the event leaves it.
    }
)


class RiskSlopes(Data):
    """How fast a weakness multiplies the chance of the events that feed on it."""

    wear: Factor
    discontent: Factor
    poor_quality: Factor


class Event(Data):
    """Scripted if it has a `round`, random if it has a `probability`."""

    title: str
    news: str
    scope: Literal["market", "company"]
    round: Positive | None = None
    probability: Fraction = 0
    from_round: Positive = 1
    from_level: Positive = 1
    risk: Risk | None = None
    delay: Count = 0  # Rounds between the news and the effect.
    duration: Positive = 1
    loss: Money = 0
    departures: Count = 0  # People who leave at the end of its first round.
    modifiers: dict[str, Factor] = {}  # `demand` and `attraction` also take `.segment`.

    @model_validator(mode="after")
    def _fits_its_scope(self) -> Self:
        on_demand = any(name.startswith("demand") for name in self.modifiers)
        if self.scope == "company" and on_demand:
            raise ValueError("only a market event can change demand; use attraction")
        if self.scope == "market" and self.risk:
            raise ValueError("only a company event can have a risk")
        is_sudden = self.scope == "market" and not (self.round or self.delay or self.duration > 1)
        if "exchange_rate" in self.modifiers and not is_sudden:
            raise ValueError("an exchange rate moves once, for all, and with no warning")
        return self


class Level(Item):
    name: str
    indicators: tuple[str, ...]  # Those that it adds to the levels below.
    commented: bool = True
    hint_cap: Count
    situations: Positive = 2  # Detected ones fill a round up to this number.
    event_rate: Factor
    base_scrap: Fraction
    study_noise: Fraction = 0


class Beat(Item):
    title: str
    story: str
    peak_ahead: bool = False  # The text warns of a peak in the next round, so bots stock up.


MeasureKey = Literal[
    "operating_result",
    "operating_total",
    "net_cash",
    "cash_once_paid",
    "solvency",
    "return_on_equity",
    "return_on_capital",
    "forced_financing",
    "rescue_credit",
    "demand_served",
    "capacity_use",
    "utilisation",
    "workload",
    "forecast_accuracy",
    "stock_cover",
    "upkeep",
    "staffing",
    "reputation",
    "skill",
    "know_how",
    "revenue",
    "market_share",
    "unsold",
    "scrap_rate",
    "rse_effort",
    "supplier",
    "morale",
]


class Measure(Data):
    """A yardstick of the IPG. Its bounds are in euros or are fractions."""

    label: str
    dimension: Dimension
    weight: Annotated[float, Field(gt=0)]
    worst: float
    best: float
    unit: Unit
    best_in_round: dict[Positive, float] = {}  # Where the story makes a round exceptional.
    # Bounds are for a quarter (flow), for each quarter played (total), or in equal shares (share).
    scaling: Literal["flow", "total", "share"] | None = None
    from_level: Positive = 1
    to_level: Positive | None = None

    @model_validator(mode="after")
    def _bounds_differ(self) -> Self:
        if self.worst in (self.best, *self.best_in_round.values()):
            raise ValueError("a measure's bounds must differ")
        return self


class Temperament(Data):
    name: str
    companies: Annotated[tuple[str, ...], Field(min_length=1)]
    price: Factor  # Against the suggested price.
    follows: Fraction  # How far it goes with its rivals' prices.
    stretch: Factor = 0  # How far it raises its price when it cannot serve everyone.
    spare_stock: Factor
    expands: bool = False
    workload: Fraction = 0  # It hires to keep its people this busy; at 0, to staff its premises.
    funding: Literal["borrowing", "discounting", "factoring"] = "borrowing"  # Its first choice.
    payout: Fraction = 0  # Of the distributable profit, when it has the cash.
    levers: dict[LeverKey, float | str] = {}
    products: tuple[str, ...] = ()  # The range that it wants. By default, the opening one.
    markets: tuple[str, ...] = ()  # Those that it would enter.
    daring: Factor = 1  # How much it overrates a launch or a market, when it weighs one.
    automates: bool = False


class Economy(Data):
    trade: Trade = "making"
    products: Annotated[dict[str, Product], Field(min_length=1)]
    segments: Annotated[dict[str, Segment], Field(min_length=1)]
    market: Market
    markets: dict[str, Territory] = {}
    channels: dict[str, Channel] = {}
    workshop: Workshop
    workshops: dict[str, Centre] = {}
    plant: Plant | None = None
    positioning: Positioning | None = None
    economies: Economies = Economies()
    staff: Staff
    quality: Quality
    rse: Rse
    research: Research
    finance: Finance
    tax: Tax
    opening: OpeningBooks
    suppliers: dict[str, Supplier]
    insurance: dict[str, Policy]
    special_orders: Annotated[tuple[SpecialOrder, ...], Field(min_length=1)]
    studies: dict[CompanyLeverKey, Money]
    risk: RiskSlopes
    events: dict[str, Event]
    dilemmas: dict[str, Dilemma] = {}
    levers: dict[LeverKey, Lever]
    suggested: dict[LeverKey, float | str]
    levels: Annotated[tuple[Level, ...], Field(min_length=1)]
    story: Annotated[tuple[Beat, ...], Field(min_length=1)]
    open_play: Beat
    measures: dict[MeasureKey, Measure]
    bots: Annotated[dict[str, Temperament], Field(min_length=1)]
    worlds: dict[FamilyKey, Family] = {}
    clues: dict[str, Clue] = {}
    published: tuple[str, ...] = ()  # More facts that rivals see. One that ends in _ is a prefix.

    @property
    def chart(self) -> ChartOfAccounts:
        return CHARTS[self.trade]

    @property
    def holds_stock(self) -> bool:
        return self.trade != "services"

    @model_validator(mode="after")
    def _a_world_can_be_drawn(self) -> Self:
        if self.worlds and not any(family.weight for family in self.worlds.values()):
            raise ValueError("some family must have a weight")
        return self

    @model_validator(mode="after")
    def _offers_can_be_made(self) -> Self:
        dilemmas = [each for each in self.dilemmas.values() if each.round]
        if len({each.round for each in dilemmas}) < len(dilemmas):
            raise ValueError("a round has one offer at most")
        if not self.holds_stock and any(each.kind == "lot" for each in dilemmas):
            raise ValueError("only a trade with a stock can sell a lot")
        return self

    @model_validator(mode="after")
    def _parts_go_together(self) -> Self:
        if bool(self.markets) != bool(self.channels) or bool(self.workshops) != bool(self.plant):
            raise ValueError("markets go with channels, and workshops with a plant")
        if (self.plant and not self.markets) or (self.positioning and not self.plant):
            raise ValueError("a map needs workshops, and workshops need markets")
        if (self.markets and not self.holds_stock) or (self.plant and self.trade != "making"):
            raise ValueError("only goods go to several markets, and only a maker has workshops")
        if sum(centre.share for centre in self.workshops.values()) > 1:
            raise ValueError("the workshops' shares add up to 1 at most")
        keys = [*self.products, *self.markets, *self.channels, *self.workshops, *self.segments]
        if self.markets and len(set(keys)) < len(keys):
            raise ValueError("products, markets, channels, workshops and segments share no key")
        if not all(territory.habits for territory in self.markets.values()):
            raise ValueError("a market has one channel at least")
        return self

    @model_validator(mode="after")
    def _names_are_known(self) -> Self:
        by_segment = {f"{name}.{key}" for name in ("demand", "attraction") for key in self.segments}
        unknown = (
            {segment.product for segment in self.segments.values()}
            - {*self.products, *([""] if self.positioning else [])}
            | {segment.market for segment in self.segments.values()} - set(self.markets or [""])
            | {key for each in self.markets.values() for key in each.habits} - self.channels.keys()
            | {key for each in self.products.values() for key in each.minutes}
            - self.workshops.keys()
            | {key for bot in self.bots.values() for key in bot.products} - self.products.keys()
            | {key for bot in self.bots.values() for key in bot.markets} - self.markets.keys()
            | {order.product for order in self.special_orders} - self.products.keys()
            | {key for lever in self.levers.values() for key in lever.products}
            - self.products.keys()
            | {key for policy in self.insurance.values() for key in policy.events}
            - self.events.keys()
            | {name for event in self.events.values() for name in event.modifiers}
            - (MODIFIERS | by_segment)
            | {name for each in self.dilemmas.values() for name in each.sequel.modifiers}
            - (MODIFIERS | by_segment)
            | {each.product for each in self.dilemmas.values() if each.product}
            - self.products.keys()
            | {each.segment for each in self.dilemmas.values() if each.segment}
            - self.segments.keys()
            | {key for family in self.worlds.values() for key in family.segments}
            - self.segments.keys()
        )
        if unknown:
            raise ValueError(f"unknown names: {', '.join(sorted(unknown))}")
        return self
