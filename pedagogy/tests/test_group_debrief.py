"""A debrief's causes, for a company whose sales are in several products and currencies."""

import pytest

from arena.engine.market.events import EventCard
from arena.scenarios.analysis import Played
from arena.scenarios.contract import Options
from arena.scenarios.registry import installed_scenarios
from arena.scenarios.translations import as_written
from pedagogy.debrief.explanation import debrief


@pytest.fixture(scope="module")
def debriefs():
    """An exporter in a market with no luck, whose dollar loses a fifth in round 4 and stays."""
    manifest = installed_scenarios()["nova_group"]
    data = as_written(manifest.parameters())
    fall = {"title": "Chute", "news": "Chute.", "scope": "market"}
    data |= {
        "events": {"fall": fall | {"modifiers": {"exchange_rate": 0.8}}},
        "insurance": {"none": data["insurance"]["none"]},
        "market": data["market"] | {"noise": 0},
        "segments": {key: each | {"growth": 0} for key, each in data["segments"].items()},
        "bots": {key: each | {"levers": {}} for key, each in data["bots"].items()},
        "worlds": {},
        "clues": {},
        "dilemmas": {},
    }
    rules = manifest.rules(data, Options(level=5, period="year"))
    position, rounds = rules.opening().position(["1", "2"]), []
    for number in range(1, 6):
        plans = {key: rules.standing_decision(position, key, None) for key in "12"}
        estimates = {"expected_sales.pop.france": 1000, "expected_sales.go.usa": 1000}
        plans["1"] = plans["1"] | estimates | {"entry.usa": 1}
        cards = [EventCard("fall")] if number == 4 else []
        rounds.append(Played(position, plans, 1, cards))
        position = rules.resolve(position, plans, 1, cards).position
    return {n: debrief(rules, rounds[n - 1], rounds[n - 2], "1") for n in (4, 5)}


def steps(waterfall):
    return {step.key: step.amount for step in waterfall.steps}


def test_both_bridges_add_up_to_the_cent(debriefs):
    for each in debriefs.values():
        for bridge in each.gap, each.why:
            assert bridge.start + sum(steps(bridge).values()) == bridge.end


def test_a_forecast_that_missed_only_volumes_and_mix_blames_nothing_else(debriefs):
    calm, fallen = steps(debriefs[5].gap), steps(debriefs[4].gap)
    assert max(abs(calm.get("price", 0)), abs(calm["cost"])) < abs(calm["volume"]) / 1000
    assert fallen["price"] < 0


def test_a_rate_that_stays_low_is_not_given_back_by_the_market(debriefs):
    """Round 5 only escapes the loss on invoices. Its sales are still worth a fifth less."""
    lost, regained = -steps(debriefs[4].why)["market"], steps(debriefs[5].why)["market"]
    assert 0 <= regained < lost / 2
