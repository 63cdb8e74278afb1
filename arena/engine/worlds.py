"""Each game's own world: a family, and multipliers on the scenario's reference figures."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import accumulate
from math import floor, log10
from typing import TypeVar

from arena.engine.accounting.money import Cents, rough_price, whole
from arena.engine.draws import draw
from arena.engine.inputs.families import DrawnWorld, FamilyKey, Range, Trait
from arena.engine.inputs.parameters import Economy, Segment
from arena.engine.inputs.schema import Data
from arena.engine.inputs.setup import Setup
from arena.engine.market.customers import ordinary_attraction, ordinary_share, season

LOOMING_EVENTS, LOOMING_ODDS = 2, 4
PEAK_FROM = 1.2  # A season above this is a peak.

Record = TypeVar("Record", bound=Data)


def draw_world(economy: Economy, seed: int, family: FamilyKey | None = None) -> DrawnWorld | None:
    """None for a scenario with no ranges, which has the reference world alone."""
    if not economy.worlds:
        return None
    if not family:
        ends = list(accumulate(each.weight for each in economy.worlds.values()))
        roll = draw(seed, 0, "world/family") * ends[-1]
        family = next(key for key, end in zip(economy.worlds, ends, strict=True) if roll < end)
    random_events = [
        key
        for key, event in economy.events.items()
        if event.probability and not event.risk and "exchange_rate" not in event.modifiers
    ]
    random_events.sort(key=lambda key: draw(seed, 0, f"world/event/{key}"))
    return _placed(
        economy, family, lambda name: draw(seed, 0, f"world/{name}"), random_events[:LOOMING_EVENTS]
    )


def typical_world(economy: Economy, family: FamilyKey) -> DrawnWorld:
    """The middle of each of a family's ranges. It says nothing of any game."""
    return _placed(economy, family, lambda name: 0.5, ())


def in_world(setup: Setup, world: DrawnWorld | None) -> Setup:
    """The reference `setup`, moved to `world`."""
    if not world:
        return setup
    public = _with_public_figures(setup.economy, world)
    true = _with_hidden_figures(public, world)
    return replace(setup, economy=true, world=world, presumed=_at_opening_volume(public, true))


def _placed(
    economy: Economy, key: FamilyKey, position: Callable[[str], float], looming: Iterable[str]
) -> DrawnWorld:
    def within(name: str, limits: Range) -> float:
        return round(limits[0] + position(name) * (limits[1] - limits[0]), 2)

    family = economy.worlds[key]
    return DrawnWorld(
        family=key,
        figures={trait: within(trait, limits) for trait, limits in family.ranges.items()},
        segments={name: within(f"segment/{name}", each) for name, each in family.segments.items()},
        looming=tuple(looming),
    )


def _with_public_figures(economy: Economy, world: DrawnWorld) -> Economy:
    """What every company reads in its own books and on its own price list."""
    level, capacity = world.figure("price_level"), world.figure("capacity")
    machine = min(1, capacity)  # A large workshop has more machines, so one stays affordable.
    costs = level * world.figure("variable_costs")
    workshop, staff, economies = economy.workshop, economy.staff, economy.economies
    return _changed(
        _with_scaled_parts(economy, world),
        products={
            key: _changed(
                product,
                suggested_price=_price(product.suggested_price, level),
                materials=_scaled(product.materials, costs, 3),
                supplies=_scaled(product.supplies, costs, 3),
                subcontracting_cost=_scaled(product.subcontracting_cost, level, 3),
            )
            for key, product in economy.products.items()
        },
        segments={
            key: _changed(
                _paying(segment, level),
                payment_days=_days(segment.payment_days, world.figure("payment_days")),
                thresholds=tuple(
                    _changed(each, price=_round_price(each.price, level))
                    for each in segment.thresholds
                ),
            )
            for key, segment in economy.segments.items()
        },
        special_orders=tuple(
            _changed(order, price=_price(order.price, level)) for order in economy.special_orders
        ),
        suppliers={
            key: _changed(supplier, minimum_order=_scaled(supplier.minimum_order, capacity, 2))
            for key, supplier in economy.suppliers.items()
        },
        workshop=_changed(
            workshop,
            capacity=_scaled(workshop.capacity, capacity, 2),
            overheads=_scaled(workshop.overheads, level * world.figure("overheads"), 2),
            machine=_changed(
                workshop.machine,
                cost=_scaled(
                    workshop.machine.cost, level * machine * world.figure("machine_cost"), 2
                ),
                capacity=_scaled(workshop.machine.capacity, machine, 2),
            ),
        ),
        staff=_changed(
            staff,
            # In step with the rounded capacity, so that the same people still staff it.
            output=_scaled(
                staff.output, _scaled(workshop.capacity, capacity, 2) / workshop.capacity, 3
            ),
            headcount=_scaled(staff.headcount, world.figure("headcount"), 3),
            wage=_scaled(staff.wage, level * world.figure("wages"), 2),
        ),
        # A larger company ties up more cash in one bad round, and its bank allows for that.
        finance=_changed(
            economy.finance,
            overdraft_limit=_scaled(economy.finance.overdraft_limit, max(1, world.company_size), 2),
        ),
        economies=_changed(
            economies,
            scale=min(0.5, round(economies.scale * world.figure("economies"), 3)),
            experience=min(0.5, round(economies.experience * world.figure("economies"), 3)),
        ),
    )


def _with_scaled_parts(economy: Economy, world: DrawnWorld) -> Economy:
    """Markets, workshops and the map, for a scenario that has them."""
    level, capacity = world.figure("price_level"), world.figure("capacity")
    costs, days = level * world.figure("variable_costs"), world.figure("payment_days")

    def priced(record: Record, factor: float, *names: str) -> Record:
        return _changed(
            record, **{name: _scaled(getattr(record, name), factor, 2) for name in names}
        )

    plant = economy.plant and priced(economy.plant, costs, "component_price")
    fees = ("project_cost", "point_cost", "launch_cost", "upkeep")
    return _changed(
        economy,
        markets={
            key: _changed(
                priced(each, level, "transport", "overheads", "entry_cost"),
                payment_days=_days(each.payment_days, days),
            )
            for key, each in economy.markets.items()
        },
        channels={key: priced(each, level, "delivery") for key, each in economy.channels.items()},
        workshops={
            key: _changed(
                priced(each, costs, "hourly_cost"),
                hours=_scaled(each.hours, capacity, 2),
                machine_hours=_scaled(each.machine_hours, min(1, capacity), 2),
            )
            for key, each in economy.workshops.items()
        },
        plant=plant and priced(plant, level, "automation_cost", "automation_upkeep"),
        positioning=economy.positioning and priced(economy.positioning, level, *fees),
    )


def _with_hidden_figures(economy: Economy, world: DrawnWorld) -> Economy:
    """What customers want and what may strike: teams have to find these out."""

    def peaked(seasons: tuple[float, ...]) -> tuple[float, ...]:
        return tuple(each * world.figure("peak") if each > PEAK_FROM else each for each in seasons)

    tastes: tuple[Trait, ...] = ("marketing", "quality", "loyalty", "image")
    abroad = dict.fromkeys(list(economy.markets)[1:], world.figure("abroad"))
    segments = {
        key: _changed(
            _paying(segment, world.figure("willingness")),
            base=whole(
                segment.base
                * world.figure("size")
                * world.segments.get(key, 1)
                * abroad.get(segment.market, 1)
            ),
            season=peaked(segment.season),
            later_season=peaked(segment.later_season),
            elasticity=segment.elasticity * world.figure("price_sensitivity"),
            **{taste: getattr(segment, taste) * world.figure(taste) for taste in tastes},
        )
        for key, segment in economy.segments.items()
    }
    events = {
        key: _changed(event, probability=min(1, event.probability * LOOMING_ODDS))
        if key in world.looming
        else event
        for key, event in economy.events.items()
    }
    return _changed(economy, segments=segments, events=events)


def _at_opening_volume(presumed: Economy, true: Economy) -> Economy:
    """A company knows what the suggested plan has been selling, and no more of its customers."""
    segments = {}
    for key, segment in presumed.segments.items():
        usual = _opening_demand(presumed, segment.product)
        factor = _opening_demand(true, segment.product) / usual if usual else 1
        segments[key] = _changed(segment, base=whole(segment.base * factor))
    return _changed(presumed, segments=segments)


def _opening_demand(economy: Economy, product: str) -> float:
    return sum(
        segment.base
        * season(segment, 1)
        * ordinary_share(economy, key, ordinary_attraction(economy, key))
        for key, segment in economy.segments.items()
        if segment.product == product and segment.market == next(iter(economy.markets), "")
    )


def _paying(segment: Segment, factor: float) -> Segment:
    lower = {
        name: max(1, whole(getattr(segment, name) * factor))
        for name in ("floor", "reference", "fade_from")
    }
    return _changed(
        segment, **lower, ceiling=max(lower["fade_from"] + 1, whole(segment.ceiling * factor))
    )


def _changed(record: Record, **fields: object) -> Record:
    return record.model_copy(update=fields)


def _scaled(figure: int, factor: float, digits: int) -> int:
    """Rounded to that many digits, for a pupil to work with on paper."""
    if factor == 1 or not figure:
        return figure
    return max(1, whole(float(f"{figure * factor:.{digits}g}")))


def _price(price: Cents, factor: float) -> Cents:
    return price if factor == 1 else rough_price(price * factor)


def _days(days: int, factor: float) -> int:
    return days if factor == 1 else 5 * whole(days * factor / 5)


def _round_price(price: Cents, factor: float) -> Cents:
    """The nearest multiple of 5 € for a price in tens, of 50 € for one in hundreds."""
    if factor == 1:
        return price
    step = max(1, 10 ** floor(log10(price * factor)) // 2)
    return max(1, int(step * round(price * factor / step)))
