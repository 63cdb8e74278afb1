"""A machine is a real investment decision."""

from collections.abc import Sequence
from itertools import accumulate, product
from math import ceil, inf
from operator import sub
from statistics import fmean
from typing import NamedTuple

from arena.engine.accounting.calendar import QUARTER, YEAR
from arena.engine.accounting.money import whole
from arena.engine.inputs.levers import Decision, Value
from arena.engine.inputs.setup import Setup
from arena.engine.planning.suggestion import plan_volumes
from arena.scenarios.calibration.games import CompanyHistory, Player, View
from arena.scenarios.calibration.players import suggested
from arena.scenarios.calibration.trial import CalibrationTrial, GameKind
from arena.scenarios.contract import Promise

PAYBACK_QUARTERS = (4, 10)
BOUGHT_IN = 2  # So that it works from the round in which the key account arrives.
# Against the suggested price. Facing a dear rival, a team asks the first of these that fills its
# workshop. Facing an ordinary one, it has room to spare at the last.
DEAR_RIVAL, FILLING_PRICES = 1.8, (1, 0.96, 0.92, 0.88, 0.84, 0.8)
SLACK_PRICE = 1.2
BINDS_FROM = 0.95  # Capacity binds when customers are waiting for this share of a machine's output.
SPARE_STOCK = 0.1  # Or it would turn customers away by misjudging them, with machines to spare.
SEEDS = 4
LOAN = 20_000_000  # Taken with or without the machine, so that cash never decides the matter.


def machine_pays_when_capacity_binds(trial: CalibrationTrial) -> Promise:
    paybacks, values, bound = [], [], []
    for level, period in product(trial.levels, trial.periods):
        table = GameKind(level, 2, period)
        for seed in trial.seeds(SEEDS) if trial.opens(table, "machines") else ():
            market = _Market(trial, table, seed, _steady(DEAR_RIVAL, 0))
            for price in FILLING_PRICES:
                if (wanted := market.share_wanted(price)) >= BINDS_FROM:
                    break
            paybacks.append(_payback(market.setup, market.gains(price)))
            bound.append(wanted)
            slack = market._replace(rival=_steady(1, 0))
            values.append(_present_value(market.setup, slack.gains(SLACK_PRICE)))
    soonest, latest = PAYBACK_QUARTERS
    return Promise(
        "A machine pays back in 4 to 10 quarters when capacity binds, "
        "and destroys value when it does not",
        f"in {min(paybacks):.1f} to {max(paybacks):.1f} quarters in a full workshop that lacks "
        f"{min(bound):.0%} of a machine's output or more; otherwise its net present value "
        f"is at best {max(values) / 100:,.0f} €",
        soonest <= min(paybacks) and max(paybacks) <= latest and max(values) < 0,
    )


class _Market(NamedTuple):
    trial: CalibrationTrial
    table: GameKind
    seed: int
    rival: Player

    @property
    def setup(self) -> Setup:
        return self.trial.rules(self.table, self.seed).setup

    def share_wanted(self, price: float) -> float:
        """How much of a machine's output the customers of a full workshop go without."""
        workshop = self.setup.economy.workshop
        output = self.setup.flow(workshop.machine.capacity)
        return fmean(
            min(1, facts["unmet"] / output) * (facts["utilisation"] > workshop.strain_from)
            for facts in self._played(price, 0).facts[BOUGHT_IN:]
        )

    def gains(self, price: float) -> list[float]:
        """The CAF that a machine adds in each round of its life."""
        bought, plain = (self._played(price, machines).series("caf") for machines in (1, 0))
        recruiting, first, *later = list(map(sub, bought, plain))[BOUGHT_IN - 1 :]
        return [recruiting + first, *later]

    def _played(self, price: float, machines: int) -> CompanyHistory:
        rounds = BOUGHT_IN + self.setup.economy.workshop.machine.life_months // self.setup.months
        players = [_steady(price, machines), self.rival]
        return self.trial.play(self.table, players, self.seed, rounds).own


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
