"""Exercises on how costs and sales follow the volume."""

from typing import NamedTuple

from arena.engine.accounting import statements
from arena.engine.accounting.money import price_rounding
from arena.engine.accounting.statements import Figure
from common.charts.scales import from_zero, graduated
from pedagogy.exercises import lines
from pedagogy.exercises.draft import Draft, require
from pedagogy.exercises.records import Amount, Plane
from pedagogy.exercises.terms import Term, term, total

LEAST_MARGIN = 0.05  # Of the revenue. Below it, a break-even point is out of all proportion.
FEWEST_SOLD = 20
CHART_TOLERANCE = 0.02  # Of each axis: a fingertip's worth.
SUPPOSED_VARIABLE = ("packaging", "deliveries", "card_fees", "royalties")
SUPPOSED_FIXED = ("software", "security", "accountant", "van_lease")


class _Costs(NamedTuple):
    revenue: Term
    variable: Term
    fixed: Term


def sort_charges(draft: Draft) -> None:
    variable = _some_charges(draft, lines.VARIABLE_CHARGES, SUPPOSED_VARIABLE, 2)
    most = 7 if draft.is_long else 5
    fixed = _some_charges(draft, lines.FIXED_CHARGES, SUPPOSED_FIXED, most - len(variable))
    if draft.supposes:
        draft.assume("starred")
    draft.sort({"fixed": fixed, "variable": variable})
    draft.ask("fixed_total", total(amount for _, amount in fixed))
    draft.ask("variable_total", total(amount for _, amount in variable))


def break_even(draft: Draft) -> None:
    revenue, variable, fixed = _costs(draft)
    sold = _sold(draft) if draft.is_long and draft.books.sold else None
    margin = _margin(draft, revenue, variable)
    fixed += draft.suppose("dearer_rent", fixed.value)
    margin = draft.ask("contribution", margin)
    draft.ask("margin_rate", margin / revenue, "percent")
    threshold = draft.ask("break_even", fixed * revenue / margin, is_rough=True)
    if sold:
        draft.ask("break_even_units", fixed * sold / margin, "count", is_rough=True)
    if draft.is_long:
        draft.ask("safety_margin", revenue - threshold)


def full_cost(draft: Draft) -> None:
    revenue, variable, fixed = _costs(draft)
    sold = _sold(draft)
    rent = draft.suppose("dearer_rent", fixed.value)
    cost = draft.ask("full_cost", variable + fixed + rent)
    draft.ask("unit_full_cost", cost / sold, "price")
    draft.ask("unit_result", (revenue - cost) / sold, "price")


def variances(draft: Draft) -> None:
    (revenue,) = draft.show(statements.REVENUE)
    sold = _sold(draft)
    require(revenue.value > 0 and sold.value >= FEWEST_SOLD)
    cents = 100 * revenue.value / sold.value * _off_by(draft, 0.04, 0.12)
    step = max(1, price_rounding(cents) // 10)
    price = term(round(cents / step) * step / 100, "price")
    units = term(round(sold.value * _off_by(draft, 0.05, 0.25)), "count")
    draft.assume("budget", units=Amount(units.value, "count"), price=Amount(price.value, "price"))
    draft.ask("revenue_variance", revenue - units * price)
    draft.ask("volume_variance", (sold - units) * price)
    draft.ask("price_variance", revenue - sold * price)


def note_profit(draft: Draft) -> None:
    revenue, variable, fixed = _costs(draft)
    (financial,) = draft.show(statements.FINANCIAL_RESULT)
    require(revenue.value > 0)
    dearer = draft.suppose("dearer_purchases", variable.value, 0.02, 0.15)
    rent = draft.suppose("dearer_rent", fixed.value)
    margin = draft.ask(
        "contribution",
        revenue - variable - dearer,
        slips={"rise_forgotten": revenue - variable, "rise_added": revenue - variable + dearer},
    )
    operating = draft.ask(
        "operating_result",
        margin - fixed - rent,
        slips={"rise_forgotten": margin - fixed, "rise_added": margin - fixed + rent},
    )
    draft.ask(
        "result_before_tax", operating + financial, slips={"sign_reversed": operating - financial}
    )


def note_break_even(draft: Draft) -> None:
    revenue, variable, fixed = _costs(draft)
    before = revenue - variable
    margin = _margin(draft, revenue, variable)
    rent = draft.suppose("dearer_rent", fixed.value)
    margin = draft.ask("contribution", margin, slips={"rise_forgotten": before})
    threshold = draft.ask(
        "break_even",
        (fixed + rent) * revenue / margin,
        is_rough=True,
        slips={
            "rise_forgotten": fixed * revenue / margin,
            "rate_multiplied": (fixed + rent) * margin / revenue,
        },
    )
    draft.ask(
        "safety_margin", revenue - threshold, slips={"safety_from_costs": revenue - fixed - rent}
    )


def chart_costs(draft: Draft) -> None:
    revenue, variable, fixed = _costs(draft)
    sold = _sold(draft)
    require(revenue.value > 0 and sold.value >= FEWEST_SOLD)
    fixed += draft.suppose("dearer_rent", fixed.value)
    units = term(round(sold.value * _off_by(draft, 0.1, 0.6)), "count")
    draft.assume("volume", units=Amount(units.value, "count"))
    costs = fixed + variable * units / sold
    _place(draft, revenue / sold, ("units_sold", units), ("total_costs", costs))


def chart_break_even(draft: Draft) -> None:
    revenue, variable, fixed = _costs(draft)
    sold = _sold(draft)
    margin = _margin(draft, revenue, variable)
    fixed += draft.suppose("dearer_rent", fixed.value, 0.05, 0.9)
    units, euros = fixed * sold / margin, fixed * revenue / margin
    require(units.value >= FEWEST_SOLD)
    _place(draft, revenue / sold, ("break_even_units", units), ("break_even", euros))


def _some_charges(
    draft: Draft, known: tuple[Figure, ...], supposed: tuple[str, ...], most: int
) -> list[tuple[str, Term]]:
    own = [figure for figure in known if draft.cents(figure) >= 100]
    require(own)
    count = min(len(own), most if draft.is_long else draft.random.randint(1, most))
    charges = [(each.key, draft.read(each)[0]) for each in draft.random.sample(own, count)]
    if draft.supposes:
        largest = max(amount.value for _, amount in charges)
        charges.append((draft.random.choice(supposed), draft.some(largest, 0.03, 0.25)))
    return charges


def _costs(draft: Draft) -> _Costs:
    figures = statements.REVENUE, statements.VARIABLE_COSTS, statements.FIXED_COSTS
    costs = _Costs(*draft.show(*figures))
    require(costs.fixed.value > 0 and costs.variable.value >= 0)
    return costs


def _sold(draft: Draft) -> Term:
    require(draft.books.sold)
    return draft.give("units_sold", term(draft.books.sold, "count"), "count")


def _margin(draft: Draft, revenue: Term, variable: Term) -> Term:
    margin = revenue - variable
    require(margin.value > LEAST_MARGIN * revenue.value > 0)
    margin -= draft.suppose("dearer_purchases", min(margin.value, revenue.value / 3), 0.08, 0.3)
    require(margin.value > 0)
    return margin


def _off_by(draft: Draft, least: float, most: float) -> float:
    return 1 + draft.random.choice((-1, 1)) * draft.random.uniform(least, most)


def _place(draft: Draft, price: Term, *place: tuple[str, Term]) -> None:
    """Each axis runs past the point by a drawn length, so that its end says nothing."""
    across, up = (
        tuple(graduated(from_zero([at.value * draft.random.uniform(1.05, 2)]), "count").ticks)
        for _, at in place
    )
    draft.plane = Plane(across=across, up=up, price=price.value)
    (x_key, x), (y_key, y) = place
    draft.blank(x_key, x, "count", max(1, round(CHART_TOLERANCE * across[-1])))
    draft.blank(y_key, y, "euros", max(1, round(CHART_TOLERANCE * up[-1])))
