"""A machine is a real investment decision."""

from collections.abc import Sequence
from itertools import accumulate, product
from math import ceil, inf
from operator import sub
from statistics import fmean

from arena.engine.accounting.calendar import QUARTER, YEAR
from arena.engine.accounting.money import whole
from arena.engine.inputs.levers import Decision, Value
from arena.engine.inputs.setup import Setup
from arena.engine.planning.suggestion import plan_volumes
from arena.scenarios.calibration.games import Player, View
from arena.scenarios.calibration.players import suggested
from arena.scenarios.calibration.trial import CalibrationTrial, GameKind
from arena.scenarios.contract import Promise

PAYBACK_QUARTERS = (4, 10)
BOUGHT_IN = 2  # So that it works from the round in which the key account arrives.
# Against the suggested price: rivals this dear fill the workshop; asking this much does not.
FULL_IF_RIVALS_ASK = 1.8
SLACK_IF_ASKING = 1.2
COMPANIES = 3  # One dear rival alone does not leave enough customers to fill a large workshop.
SPARE_STOCK = 0.1  # Or it would turn customers away by misjudging them, with machines to spare.
SEEDS = 4
LOAN = 20_000_000  # Taken with or without the machine, so that cash never decides the matter.


def machine_pays_when_capacity_binds(trial: CalibrationTrial) -> Promise:
    paybacks, values, bound = [], [], []
    for level, period in product(trial.levels, trial.periods):
        table = GameKind(level, COMPANIES, period)
        for seed in trial.seeds(SEEDS) if trial.opens(table, "machines") else ():
            setup = trial.rules(table, seed).setup
            gains, wanted = _gains(trial, table, seed, 1, FULL_IF_RIVALS_ASK)
            paybacks.append(_payback(setup, gains))
            bound.append(wanted)
            values.append(_present_value(setup, _gains(trial, table, seed, SLACK_IF_ASKING, 1)[0]))
    soonest, latest = PAYBACK_QUARTERS
    return Promise(
        "A machine pays back in 4 to 10 quarters when capacity binds, "
        "and destroys value when it does not",
        f"in {min(paybacks):.1f} to {max(paybacks):.1f} quarters in a full workshop that lacks "
        f"{min(bound):.0%} of a machine's output or more; otherwise its net present value "
        f"is at best {max(values) / 100:,.0f} €",
        soonest <= min(paybacks) and max(paybacks) <= latest and max(values) < 0,
    )


def _gains(
    trial: CalibrationTrial, table: GameKind, seed: int, price: float, rival_price: float
) -> tuple[list[float], float]:
    """The CAF that a machine adds in each round of its life, and how much of its output the
    customers of a full workshop would otherwise go without."""
    setup, rivals = trial.rules(table, seed).setup, [_steady(rival_price, 0)] * (COMPANIES - 1)
    workshop = setup.economy.workshop
    rounds = BOUGHT_IN + workshop.machine.life_months // setup.months
    plain, bought = (
        trial.play(table, [_steady(price, machines), *rivals], seed, rounds).own
        for machines in (0, 1)
    )
    added = list(map(sub, bought.series("caf"), plain.series("caf")))
    # Recruiting is paid with the machine, a round before either works.
    recruiting, first, *later = added[BOUGHT_IN - 1 :]
    output = setup.flow(workshop.machine.capacity)
    wanted = fmean(
        min(1, facts["unmet"] / output) if facts["utilisation"] > workshop.strain_from else 0
        for facts in plain.facts[BOUGHT_IN:]
    )
    return [recruiting + first, *later], wanted


def _steady(price: float, machines: int) -> Player:
    def play(view: View) -> Decision:
        economy = view.setup.economy
        decision: dict[str, Value] = {
            **suggested(view),
            "price": whole(economy.products["speaker"].suggested_price * price),
        }
        if view.round_number == BOUGHT_IN:
            crew = ceil(machines * economy.workshop.machine.capacity / economy.staff.output)
            decision |= {"machines": machines, "hiring": crew, "borrowing": LOAN}
        return decision | plan_volumes(view.outlook, decision, SPARE_STOCK)

    return play


def _payback(setup: Setup, gains: Sequence[float]) -> float:
    cost = setup.economy.workshop.machine.cost
    for number, (gain, so_far) in enumerate(zip(gains, accumulate(gains), strict=True), 1):
        if so_far >= cost:
            return (number - (so_far - cost) / gain) * setup.days / QUARTER
    return inf


def _present_value(setup: Setup, gains: Sequence[float]) -> float:
    economy = setup.economy
    discount: float = (1 + economy.finance.loan_rate) ** (-setup.days / YEAR)
    worth = sum(gain * discount**number for number, gain in enumerate(gains, 1))
    return worth - economy.workshop.machine.cost
