import json
from itertools import combinations, cycle

import pytest

from arena.engine.market.events import EventCard
from arena.scenarios.analysis import Analyst
from arena.scenarios.contract import Options
from arena.scenarios.economy_analysis import DRIVERS, shapley
from pedagogy.cards import concepts
from pedagogy.debrief.explanation import Debrief, debrief, forecast_gap
from pedagogy.debrief.game_story import game_story
from pedagogy.debrief.sandbox import sandbox
from pedagogy.debrief.watch_points import POINTS
from pedagogy.tests.simulated_games import SETTINGS, assert_well_set, play

TEAMS = ("suggested", "erratic", "greedy", "idle")


def turn_of(game, key, number):
    return next(turn for turn in game.turns if (turn.key, turn.number) == (key, number))


def test_two_drivers_that_only_work_together_share_the_gain():
    groups = [frozenset(each) for size in range(5) for each in combinations(DRIVERS, size)]
    values = {g: 101 * ({"levers", "market"} <= g) - 30 * ("rivals" in g) for g in groups}
    parts = shapley(values)
    assert (parts["position"], parts["rivals"]) == (0, -30)
    assert sorted([parts["levers"], parts["market"]]) == [50, 51]


@pytest.mark.parametrize("options", SETTINGS, ids=str)
def test_the_waterfall_joins_the_published_results_to_the_cent(options):
    game = play(options)
    for turn in game.turns[SETTINGS.index(options) % 9 :: 17]:
        start, parts, end, _ = game.rules.analyse(turn.played, turn.key).attribution(turn.previous)
        assert start + sum(parts.values()) == end == turn.report.facts["net_income"]
        if turn.history:
            assert start == turn.history[-1].facts["net_income"]
        else:
            assert parts["position"] == 0


@pytest.mark.parametrize("driver", ["levers", "rivals", "market"])
def test_a_lone_change_is_put_down_to_its_own_driver(driver):
    game = play(Options(3), 1, TEAMS)
    before = turn_of(game, "suggested", 1).played
    decisions = {key: dict(decision) for key, decision in before.decisions.items()}
    for key, decision in decisions.items():
        if driver == ("levers" if key == "suggested" else "rivals"):
            decision["price"] = decision["price"] * 3 // 4
            decision["production"] = 7000  # Or the customers that it draws would go back.
    costly = next(key for key, event in game.rules.economy.events.items() if event.loss)
    cards = [EventCard(costly, "suggested")] if driver == "market" else []
    after = before._replace(decisions=decisions, cards=cards)
    start, parts, end, _ = game.rules.analyse(after, "suggested").attribution(before)
    assert {key: part for key, part in parts.items() if part} == {driver: end - start}


def test_the_gap_with_the_forecast_splits_as_on_paper():
    def facts(sold, price, unit_cost, fixed):
        margin = sold * (price - unit_cost)
        return {
            "sold": sold,
            "revenue": sold * price,
            "contribution": margin,
            "fixed_costs": fixed,
            "operating_result": margin - fixed,
            "net_income": (margin - fixed) * 3 // 4,
        }

    gap = forecast_gap(facts(1000, 50, 30, 15_000), facts(1100, 47, 31, 15_400))
    parts = {step.key: step.amount for step in gap.steps}
    assert parts == {"volume": 2000, "price": -3300, "cost": -1500, "other": 700}


@pytest.mark.parametrize(
    ("key", "options"),
    list(zip(TEAMS, cycle([Options(1), Options(4, "month", vat=True), Options(6, "year")]))),
    ids=str,
)
def test_a_whole_game_is_debriefed_in_plain_sentences(options, key):
    game = play(options, 987654321, TEAMS)
    assert isinstance(game.rules, Analyst)
    rounds = []
    for turn in (turn for turn in game.turns if turn.key == key and turn.number <= 4):
        told, published = debrief(game.rules, turn.played, turn.previous, key), turn.report.facts
        stored = told.model_dump_json()
        assert Debrief.model_validate(json.loads(stored)) == told
        assert "987654321" not in stored
        assert_well_set(*told.happened, told.why.sentence, *told.what_if.sentences)
        assert_well_set(*told.luck.sentences, *(point.text for point in told.watch))
        assert (told.gap is None) == (published["expected_sales"] == 0)
        for fall in filter(None, (told.gap, told.why)):
            assert fall.start + sum(step.amount for step in fall.steps) == published["net_income"]
        assert len(told.luck.draws) == 30
        assert told.what_if.gain >= 0
        rows = {
            row.key: row for row in sandbox(game.rules, turn.played, key, told.what_if.best).rows
        }
        assert rows["net_income"].played == published["net_income"]
        assert rows["net_income"].replayed == told.what_if.net_income
        rounds.append((published, told))
    story = game_story(rounds)
    assert [chapter.round_number for chapter in story.chapters] == [1, 2, 3, 4]
    assert_well_set(*story.summary, *story.lessons, *(each.sentence for each in story.chapters))
    assert_well_set(*game_story(rounds[:1]).summary)


@pytest.mark.parametrize(("marketing", "is_cut"), [(30_000_00, False), (100_000_00, True)])
def test_a_cut_by_the_bank_is_not_told_as_the_teams_own_change(marketing, is_cut):
    game = play(Options(1))  # The bank funds 55,000 € in round 1.
    played = turn_of(game, "suggested", 1).played
    plan = {**played.decisions["suggested"], "marketing": marketing}
    played = played._replace(decisions={**played.decisions, "suggested": plan})
    told = debrief(game.rules, played, None, "suggested")
    story = game_story([(game.rules.analyse(played, "suggested").facts(), told)])
    assert any("changement de plan" in lesson for lesson in story.lessons) != is_cut
    assert ("banque" in told.why.sentence) == is_cut


def test_the_best_nearby_plan_mends_a_shortage_and_a_wild_price():
    game = play(Options(1))
    for key, lever, sign in ("timid", "production", 1), ("greedy", "price", -1):
        turn = turn_of(game, key, 1)
        what_if = debrief(game.rules, turn.played, None, key).what_if
        assert what_if.best.keys() == {"price", "production", "marketing"}
        assert what_if.gain > 0
        assert sign * (what_if.best[lever] - what_if.played[lever]) > 0


def test_other_draws_vary_and_say_nothing_of_the_seed():
    game = play(Options(1))
    played = turn_of(game, "hoarder", 1).played
    draws = [
        game.rules.analyse(played._replace(seed=seed), "hoarder").other_draws(5) for seed in (1, 2)
    ]
    assert draws[0] == draws[1]
    assert len(set(draws[0])) > 1


def test_the_sandbox_ignores_a_closed_lever():
    game = play(Options(1), 1, TEAMS)
    played = turn_of(game, "suggested", 4).played
    replay = sandbox(game.rules, played, "suggested", {"borrowing": 5_000_000})
    assert all(row.played == row.replayed for row in replay.rows)


def test_a_competition_hides_the_what_if_and_the_luck():
    game = play(Options(1), 1, TEAMS)
    told = debrief(game.rules, turn_of(game, "suggested", 1).played, None, "suggested")
    shown = told.in_competition()
    assert (shown.what_if, shown.luck, shown.why) == (None, None, told.why)


def test_each_watch_point_leads_to_a_card():
    assert {concept for _, concept, _ in POINTS} <= set(concepts())
