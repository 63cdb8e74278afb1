"""Workshops that every unit goes through, and the store that feeds them."""

from typing import Annotated

from pydantic import Field

from arena.engine.inputs.schema import Data, Factor, Fraction, Money, Positive, Price

Pair = tuple[float, float]  # Performance, then convenience.


class Centre(Data):
    """One workshop. The price and the life of a machine are those of the economy's `workshop`."""

    name: str
    hours: Positive
    machine_hours: Positive  # What one more machine adds.
    hourly_cost: Money  # Its temporary operators: a variable cost.
    share: Annotated[float, Field(gt=0, le=1)]  # Of the permanent staff's pay and of the overheads.
    per_point: Pair = (0, 0)  # The time that a unit takes rises by this with each attribute.


class Plant(Data):
    normal_load: Annotated[float, Field(gt=0, le=1)]  # Under it, some capacity counts as idle.
    component_price: Price  # Materials are counted in components of this list price.
    holding_rate: Fraction  # What keeping them costs in a year, as a part of their value.
    safe_days: Positive  # With this much in store, nothing is bought in a rush.
    rush_share: Fraction  # The part of its needs that an empty store has to rush.
    rush_surcharge: Factor
    automation_cost: Price  # For one step in one workshop.
    automation_saving: Fraction  # Off the hourly cost, at each step.
    automation_upkeep: Money  # For each step.
    lease_rate: Fraction
    salvage: Fraction  # The part of its cost that obsolete stock still fetches.


class Positioning(Data):
    """The map on which products are placed. Both attributes run from 1 to 100."""

    axes: tuple[str, str]  # Their names.
    tolerance: Annotated[float, Field(gt=0)]  # A segment buys nothing this far from its ideal.
    progress: Pair  # The points that technical progress gives for free in a round.
    per_point: Pair  # A unit's materials rise by this with each point above that.
    project_cost: Money
    point_cost: Money  # For each point of distance.
    launch_cost: Money  # On top, for a product that is not on sale.
    quick_distance: Factor  # A longer move takes two rounds, as a launch does.
    upkeep: Money  # For each product on sale.
