"""A debrief names the true cause of lost sales, and keeps to the figures that were published."""

from copy import deepcopy

from arena.scenarios.analysis import Played
from arena.scenarios.contract import Options, Position
from arena.scenarios.hotel.manifest import MANIFEST as HOTEL
from arena.scenarios.nova.manifest import MANIFEST as NOVA
from pedagogy.debrief.explanation import debrief
from pedagogy.debrief.sandbox import sandbox


def rounds(rules, *changes):
    """Each round of three like companies, with every company's facts."""
    world, company, _ = rules.opening()
    position, closed = Position(1, world, dict.fromkeys("abc", company)), []
    for change in changes:
        decisions = {key: rules.standing_decision(position, key, None) | change for key in "abc"}
        outcome = rules.resolve(position, decisions, 1)
        facts = {key: report.facts for key, report in outcome.reports.items()}
        closed.append((Played(position, decisions, 1), facts))
        position = outcome.position
    return closed


def test_the_hotel_s_quota_is_blamed_when_rooms_stayed_empty():
    rules = HOTEL.rules(HOTEL.parameters(), Options())
    [(played, facts)] = rounds(rules, {"production.platform": 100})
    assert facts["a"]["idle"] > facts["a"]["unmet"] > 0
    told = debrief(rules, played, None, "a")
    assert "à cause de votre quota" in told.happened[0]
    assert any("Votre quota" in point.text for point in told.watch)
    assert "stock" not in {point.concept for point in told.watch}


def test_a_special_order_counts_in_the_demand_that_the_sandbox_shows():
    rules = NOVA.rules(NOVA.parameters(), Options(2))
    [(played, _)] = rounds(rules, {"production": 7000, "special_order": 1, "price": 6_500})
    rows = {row.key: row.played for row in sandbox(rules, played, "a", {}).rows}
    assert rows["demand"] == rows["sold"] + rows["unmet"]
    assert rows["sold"] + rows["scrapped"] + rows["stock_units"] == 7000
    assert "de plus en commande spéciale" in debrief(rules, played, None, "a").happened[0]


def test_a_debrief_uses_the_singular_that_the_scenario_declares():
    parameters = deepcopy(NOVA.parameters()) | {"noun": {"singular": "repas", "plural": "repas"}}
    parameters["products"]["speaker"]["units"] = "repas"
    rules = NOVA.rules(parameters, Options(2))
    [(played, _)] = rounds(rules, {"production": 1, "price": 30_000})
    assert "Il vous reste 1\u00a0repas en stock" in debrief(rules, played, None, "a").happened[0]


def test_a_round_published_under_other_rules_is_explained_from_its_own_figures():
    parameters = NOVA.parameters()
    earlier = NOVA.rules(parameters | {"tax": parameters["tax"] | {"reduced_profit": 0}}, Options())
    rules = NOVA.rules(parameters, Options())
    before, now = (p._replace(published=facts) for p, facts in rounds(earlier, {}, {}))
    income = now.published["a"]["net_income"]
    assert rules.analyse(now._replace(published=None), "a").facts()["net_income"] != income

    told = debrief(rules, now, before, "a")
    assert (told.why.start, told.why.end) == (before.published["a"]["net_income"], income)
    assert (
        told.why.start + sum(step.amount for step in told.why.steps) == told.luck.actual == income
    )
    rows = {row.key: row for row in sandbox(rules, now, "a", {}).rows}
    assert rows["net_income"].played == rows["net_income"].replayed == income
