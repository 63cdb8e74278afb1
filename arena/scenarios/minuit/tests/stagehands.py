"""Agencies, towns and moves for tests of the rules."""

import pytest

from arena.scenarios.contract import Options
from arena.scenarios.minuit.manifest import parameters
from arena.scenarios.minuit.rules import beads, books, days
from arena.scenarios.minuit.rules.state import Moment, SharedState, Town
from arena.scenarios.minuit.scenario import MinuitRules
from common.refusals import RefusedError

TABLES = MinuitRules(parameters(), Options()).tables
NEW, ESTABLISHED, LATE = range(3)
NOW = Moment(TABLES, seed=7, day=1, hour=0, seconds=1000, player="lea")
TRIO = [1, 2, 3]


def at(hour=0, **changes):
    return NOW._replace(**{"hour": hour, "day": hour // 24 + 1, **changes})


def agency(stage=ESTABLISHED, key="1", **changes):
    founded = days.found(TABLES, TABLES.stages[stage])
    for name, value in changes.items():
        setattr(founded, name, value)
    days.dawn(NOW, founded, key)
    return founded


def town(count=2, stage=ESTABLISHED):
    agencies = {str(n): agency(stage, str(n)) for n in range(1, count + 1)}
    return Town(SharedState(), agencies, {key: f"Agence {key}" for key in agencies}, {})


def set_cash(owner, euros):
    books.charge(NOW, owner, books.cash(owner) - euros, "101", "Ajustement")


def run_hours(owner, count, start=0):
    for hour in range(start, start + count):
        days.pass_an_hour(at(hour + 1), owner)


def longest_chain(board):
    return max(beads.long_chains(board.beads), key=len)


def refused(reason):
    return pytest.raises(RefusedError, match=reason)
